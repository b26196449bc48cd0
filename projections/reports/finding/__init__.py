"""Finding hands by their facts."""
