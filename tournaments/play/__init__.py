"""Playing tables: bots, people, clocks and simulations."""
