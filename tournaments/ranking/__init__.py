"""Ranking one group of one stage: points, tie-breaks, duplicate means and ratings."""
