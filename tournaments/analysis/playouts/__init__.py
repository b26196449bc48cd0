"""Comparing a seat's choices in any game, by playing the hand out many times. See docs/playouts.md."""
