"""Argentine Truco, from sheets/truco.md."""
