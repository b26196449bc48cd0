"""The twenty-one games of rules.md, in which one of the players holds the bank."""
