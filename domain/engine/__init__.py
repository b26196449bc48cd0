"""The contract between croupier and a game: cards, moves, hands, matches and the referee."""
