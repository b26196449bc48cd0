"""The Pinochle games of sheets/pinochle.md. They share one auction, meld counter and trick engine."""
