"""Rosters, results and score sheets, from the rows of a spreadsheet."""
