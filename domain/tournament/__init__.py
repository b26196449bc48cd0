"""A tournament's settings, its events, and the state that they fold to."""
