"""Argentine Truco, from rules.md."""
