"""Moves and deals that are nearly those of the real play, to see that a game tells them apart."""

from collections.abc import Iterator, Mapping, Set
from random import Random

from ..domain.engine.cards import Card
from ..domain.engine.chance import pick
from ..domain.engine.deal import Piles
from ..domain.engine.game import AnyGame, AnyHand
from ..domain.engine.moves import Amounts, Move
from ..domain.errors import BadInput


def well_formed_moves(game: AnyGame, hand: AnyHand, chance: Random) -> Iterator[Move]:
    """Yield moves that might or might not be legal: any seat's legal ones, near misses, and wild guesses."""
    held = [*hand.view(hand.to_move or 1).hand, chance.choice(game.grammar.pack.cards)]
    texts = []
    for seat in range(1, hand.seats + 1):
        for choice in hand.legal(seat):
            texts.append(pick([choice], chance))
            if isinstance(choice, Amounts):
                edges, nudges = (
                    (choice.least, choice.most or choice.least),
                    (-choice.step, -1, 0, 1, choice.step),
                )
                texts += [f"{choice.verb} {edge + nudge}" for edge in edges for nudge in nudges]
    for verb in game.grammar.verbs:
        cards = " ".join(chance.sample(held, min(len(held), chance.randint(2, 4))))
        suit, number = chance.choice(list(game.grammar.pack.suits)), chance.choice([0, 1, 10, 250, 300])
        texts += [f"{verb} {guess}" for guess in ("", chance.choice(held), cards, suit, number)]
    for text in dict.fromkeys(texts):
        try:
            yield game.grammar.read(text)
        except BadInput:
            continue


def with_hidden_cards_changed(
    piles: Piles, pack: tuple[Card, ...], seen: Set[Card], chance: Random
) -> Mapping[str, list[Card]]:
    """Return the deal with an unseen card exchanged for another, from the deal or the rest of the pack."""
    deal = {name: list(cards) for name, cards in piles.items()}
    hidden = [
        (cards, place) for cards in deal.values() for place, card in enumerate(cards) if card not in seen
    ]
    dealt = {card for cards in deal.values() for card in cards}
    spare = [card for card in pack if card not in dealt and card not in seen]
    if hidden and spare and (len(hidden) == 1 or chance.random() < 0.5):
        cards, place = chance.choice(hidden)
        cards[place] = chance.choice(spare)
    elif len(hidden) >= 2:
        (first, here), (second, there) = chance.sample(hidden, 2)
        first[here], second[there] = second[there], first[here]
    return deal
