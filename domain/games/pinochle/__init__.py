"""The Pinochle games of rules.md.

A hand is one `State`, which the effects of events change, and a list of `Step`s, which judge. Each game's
own module gives its `Rules`, lists its steps and says how it scores; the auction, the meld counter and the
tricks are shared.
"""
