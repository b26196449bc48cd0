"""The event log, its codec and hashes, files and logging."""
