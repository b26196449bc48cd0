"""Cards, games, tables and tournaments. No I/O, clock or global randomness."""
