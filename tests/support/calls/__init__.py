"""Every public call, with good arguments, on a scene that can tell whether it has changed.

A row in a scene's `calls` brings that call into the tests of bad arguments, re-entry, failed allocation, leaks and
threads. Its label begins with the call's name, and "=" follows the name of an attribute that is assigned.
"""
