"""The command line: parse arguments, call one thing, print."""
