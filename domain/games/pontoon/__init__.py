"""The twenty-one games of sheets/pontoon.md, in which one of the players holds the bank."""
