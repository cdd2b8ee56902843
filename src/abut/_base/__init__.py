"""What every class needs: the public constants, the exception and the checks of arguments.

Imports: _kernel.
"""
