"""What can be worked out from the cards that were dealt and played."""
