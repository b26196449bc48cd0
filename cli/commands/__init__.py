"""Each command: it parses its arguments, makes one call, and prints."""
