"""Trying a bot on every kind of turn, with no store."""
