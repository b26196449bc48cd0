"""The read models: their tables, keeping them up with the log, and querying them."""
