"""Hands make a game (TR-35, TR-39), and games make a match (TR-42)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...engine.hand import Hand, Setup
from ...engine.match import Match, Outcome, next_dealer, places_by
from .options import GameSoFar, TrucoOptions, is_pica_pica


class TrucoMatch(Match[TrucoOptions, GameSoFar]):
    is_a_race = True

    def __init__(self, options: TrucoOptions, seats: int) -> None:
        super().__init__(options, seats)
        self.game = GameSoFar()
        self.games_won = [0, 0]
        self.points = [0, 0]
        """Summed over all the games, this one too."""
        self._dealt_at: GameSoFar | None = None
        """How the game stood when the hand in play was dealt, if a ruling has changed that since."""

    def next_hand(self) -> Setup[TrucoOptions, GameSoFar]:
        return Setup(self.options, self.seats, self.dealer, self.game)

    def add(self, hand: Hand[TrucoOptions, GameSoFar, Any], payouts: Sequence[int]) -> None:
        score = self._score(payouts)
        if not self._wins(score):
            pica = is_pica_pica(self.options, self.seats, self._dealt_at or self.game)
            self.game = GameSoFar(score, "pica" if pica else "redonda")
        self.dealer, self._dealt_at = next_dealer(hand.dealer, self.seats), None

    def amend(self, changes: Sequence[int], between_hands: bool) -> None:
        if not between_hands:
            self._dealt_at = self._dealt_at or self.game
        score = self._score(changes)
        if not (between_hands and self._wins(score)):
            self.game = replace(self.game, score=score)

    def _score(self, payouts: Sequence[int]) -> tuple[int, ...]:
        # A penalty was not judged as a hand is, and must not take a score outside the game.
        had = self.game.score
        score = tuple(max(0, min(self.options.target, had[side] + payouts[side])) for side in (0, 1))
        self.points = [self.points[side] + score[side] - had[side] for side in (0, 1)]
        return score

    def _wins(self, score: tuple[int, ...]) -> bool:
        if self.options.target not in score:
            return False
        self.games_won[score.index(self.options.target)] += 1
        self.game = GameSoFar()
        return True

    @property
    def games_over(self) -> int:
        return sum(self.games_won)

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
