"""Playing tables: bots, people, clocks, duels and simulations."""
