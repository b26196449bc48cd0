"""A review of play: what each choice gave away, and which pairs stand out. docs/review.md has the method."""
