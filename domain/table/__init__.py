"""A table, which deals hand after hand of any game, and what each seat is shown of it."""
