"""Hands make a game (TR-35, TR-39), and games make a match (TR-42)."""

from collections.abc import Sequence
from typing import Any

from ...hand import Hand, Setup
from ...match import Match, Outcome, next_dealer, places_by
from .options import GameSoFar, TrucoOptions, is_pica_pica


class TrucoMatch(Match[TrucoOptions, GameSoFar]):
    def __init__(self, options: TrucoOptions, seats: int) -> None:
        super().__init__(options, seats)
        self.dealer = seats
        self.game = GameSoFar()
        self.games_won = [0, 0]
        self.points = [0, 0]
        """Summed over all the games, this one too."""

    def next_hand(self) -> Setup[TrucoOptions, GameSoFar]:
        return Setup(self.options, self.seats, self.dealer, self.game)

    def add(self, hand: Hand[TrucoOptions, GameSoFar, Any], payouts: Sequence[int]) -> None:
        target, score = self.options.target, list(self.game.score)
        for side, had in enumerate(self.game.score):
            # A penalty was not judged as a hand is, and must not take a score outside the game.
            score[side] = max(0, min(target, had + payouts[side]))
            self.points[side] += score[side] - had
        if target in score:
            self.games_won[score.index(target)] += 1
            self.game = GameSoFar()
        else:
            pica = is_pica_pica(self.options, self.seats, self.game)
            self.game = GameSoFar(tuple(score), "pica" if pica else "redonda")
        self.dealer = next_dealer(hand.dealer, self.seats)

    @property
    def over(self) -> bool:
        return max(self.games_won) >= self.options.games_to_win

    def outcome(self) -> Outcome:
        # A single game that is stopped early goes to the side that is ahead (TN-7).
        merits = self.games_won if self.options.games_to_win > 1 or self.over else self.points
        per_side = self.seats // 2
        return Outcome(
            scores=tuple(self.points) * per_side,
            places=places_by(merits) * per_side,
            games=tuple(self.games_won) * per_side,
        )
