"""One folder for each family of games. Each game is found through the entry point `croupier.games`."""
