"""The casino games of rules.md: one engine, and a column of traits and options for each game.

As on the rule sheet, a round is what the rest of croupier calls a hand, and a hand is one group of cards
with its own stake.
"""
