"""The director's commands. Each takes a `Desk`, records events on it, and never reads a read model."""
