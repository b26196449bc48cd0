"""The exact solver for open cards. docs/analysis.md describes its method.

`solving.py` is the way in. The other files are its kernel, written in the plain arithmetic that numba
compiles.
"""

SECONDS = 60
"""The time that one hand may take, unless the user says otherwise."""
