"""The JSON Schema that a game's bots are written against."""
