"""The window."""

import builtins

import PySide6  # noqa: F401

# PySide reads the source of every module that is imported after it, in search of a `__feature__` import. There is none
# here, and the search is a twentieth of the time to start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
