"""The casino games of sheets/casino.md: one engine, and a column of traits and options for each game.

As on the sheet, a round is what the rest of croupier calls a hand, and a hand is one group of cards with its
own stake.
"""
