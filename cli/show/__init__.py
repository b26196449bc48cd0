"""Each report as the terminal shows it."""
