"""Two bots on duplicate deals, until a test says which is better."""
