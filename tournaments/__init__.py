"""The commands: formats and pairing, running tables, bots, verification."""
