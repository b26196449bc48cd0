"""Turning people's files into entries, results and hands."""
