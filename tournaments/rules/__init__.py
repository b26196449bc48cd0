"""The tournament's rules, as pure functions: the judge, who goes on, the standings and the prizes."""
