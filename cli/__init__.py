"""The command line: parse arguments, call one thing, print."""

import gc

# Loading makes classes and functions that live to the end, and Python would search them for garbage every
# 700 objects: a fifth of a short command. It is set here so as to come before the first library is imported.
gc.set_threshold(100_000)
