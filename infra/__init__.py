"""The store, files, other processes, installed games and logging."""
