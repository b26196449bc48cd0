"""Answers for people, drawn from the read models and the history."""
