"""Playing tricks: who wins one (PN-10) and which cards a seat may play to it (PN-11 to PN-13)."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from ...cards import FRENCH, SUIT_NAMES, Card
from ...errors import IllegalMove
from ...events import Seat
from .pack import HEIGHT, arranged

MustBeat: TypeAlias = Literal["trump_lead", "overtrump", "always"]


def beats(card: Card, best: Card, trump: str) -> bool:
    return HEIGHT[card] > HEIGHT[best] if card[1] == best[1] else card[1] == trump


class Trick:
    """The trick on the table."""

    def __init__(self, trump: str, must_beat: MustBeat) -> None:
        self.trump = trump
        self.must_beat = must_beat
        self.cards: list[Card] = []
        self.seats: list[Seat] = []
        self.best: Card = ""
        self.winner: Seat = 0

    def add(self, seat: Seat, card: Card) -> None:
        if not self.cards or beats(card, self.best, self.trump):
            self.best, self.winner = card, seat
        self.cards.append(card)
        self.seats.append(seat)

    def gather(self) -> None:
        self.cards.clear()
        self.seats.clear()

    def playable(self, held: Sequence[Card]) -> Sequence[Card]:
        if not self.cards:
            return held
        led, trump = self.cards[0][1], self.trump
        if cards := [card for card in held if card[1] == led]:
            must_beat = led == trump or self.must_beat == "always"
        elif cards := [card for card in held if card[1] == trump]:
            must_beat = self.must_beat != "trump_lead"
        else:
            return held
        return (must_beat and [card for card in cards if beats(card, self.best, trump)]) or cards

    def refusal(self, seat: Seat, card: Card, playable: Sequence[Card]) -> IllegalMove:
        """Why a card that the seat holds is not among the playable ones."""
        led, due = self.cards[0][1], playable[0][1]
        if card[1] == due:
            rule, duty = "PN-13", f"beat the {FRENCH.show(self.best)}"
        elif due == led:
            rule, duty = "PN-11", f"follow {SUIT_NAMES[led]}"
        else:
            rule, duty = "PN-12", f"trump, having no {SUIT_NAMES[led]}"
        choices = FRENCH.show(*arranged(set(playable)))
        return IllegalMove(rule, f"seat {seat} played {FRENCH.show(card)}, but must {duty}: {choices}")
