"""What PyInstaller must know to freeze a game that uses abut.

Compiled modules import each other at the level of C, which it cannot see. It reads their sources for other imports,
and there it finds names that only the compiler and type checkers use.
"""

from PyInstaller.utils.hooks import collect_submodules

# A game gets these only by importing them, since each brings a game library or a command line with it.
ON_REQUEST = {"adapters", "_cli", "_demo", "_hints", "_pyinstaller", "__main__"}
LEFT_OUT = ON_REQUEST | {"_kernel"}  # its sources are all compiled into one module

hiddenimports = collect_submodules("abut", filter=lambda name: LEFT_OUT.isdisjoint(name.split(".")))
hiddenimports.append("abut._kernel.joined")
excludedimports = ["abut._hints", "cython", "Cython", "numpy.typing", "typing_extensions"]
