"""Other processes: outside bots and their confinement, and workers."""
