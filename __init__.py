"""Run, audit and replay card tournaments from an append-only event log."""
