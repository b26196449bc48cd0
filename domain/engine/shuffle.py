"""The committed shuffle, and everything else that is drawn from a key. docs/formats.md specifies it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import count
from struct import Struct
from typing import TypeVar

from .cards import Card, Cards

T = TypeVar("T")

_WORD = 1 << 16
_as_words = Struct(">16H").unpack


def digest(*fields: str | bytes) -> bytes:
    """SHA-256 of the fields, each preceded by its length, so that no two lists of fields read alike."""
    joined = b""
    for field in fields:
        raw = field.encode() if isinstance(field, str) else field
        joined += len(raw).to_bytes(4) + raw
    return sha256(joined).digest()


def seeded_key(seed: str, address: str) -> bytes:
    return digest("croupier/key/1", seed, address)


def salt(key: bytes, hand_address: str) -> str:
    return digest("croupier/salt/1", key, hand_address).hex()


class Draws:
    """An endless run of unbiased random numbers. The same 32 bytes of `mix` always give the same run."""

    def __init__(self, mix: bytes) -> None:
        self._next_word = self._words(mix).__next__

    @staticmethod
    def _words(mix: bytes) -> Iterator[int]:
        # This is digest(mix, block), with the part that never changes joined once.
        start = len(mix).to_bytes(4) + mix + (4).to_bytes(4)
        for block in count():
            yield from _as_words(sha256(start + block.to_bytes(4)).digest())

    def below(self, bound: int) -> int:
        """Return a number from 0 to `bound` - 1, each as likely as any other."""
        if bound > _WORD:
            while (wide := self.below(-(-bound // _WORD)) * _WORD + self._next_word()) >= bound:
                pass
            return wide
        fair = _WORD - _WORD % bound
        while (word := self._next_word()) >= fair:
            pass
        return word % bound

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        self.shuffle(order, 0, len(order))
        return order

    def shuffle(self, order: list[T], start: int, stop: int) -> None:
        """Choose the items for places `start` up to `stop`. Those before `start` are already chosen."""
        size, next_word = len(order), self._next_word
        for place in range(start, min(stop, size - 1)):
            left = size - place
            # This is `below`, written out for speed: a pack is shuffled for every hand.
            if left <= _WORD:
                while (word := next_word()) >= _WORD - _WORD % left:
                    pass
            else:
                word = self.below(left)
            other = place + word % left
            order[place], order[other] = order[other], order[place]


def lots(key: bytes, label: str) -> Draws:
    return Draws(digest("croupier/lot/1", key, label))


class Stock(ABC):
    """Undealt cards, top first. Looking at one changes nothing: a hand keeps its own count of those drawn."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def cards(self, start: int, count: int) -> Cards:
        """`count` cards from place `start`, where the top card is place 0."""

    def card(self, place: int) -> Card:
        return self.cards(place, 1)[0]

    def after(self, taken: int) -> "Stock":
        """What is left once `taken` cards are off the top."""
        return _Rest(self, taken)

    def under(self, top: Cards) -> "Stock":
        """This stock with some cards laid on top of it."""
        return _Covered(top, self) if top else self


class Stacked(Stock):
    """Cards in a known order, such as a pack that goes on to the next hand unshuffled."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = tuple(cards)

    def __len__(self) -> int:
        return len(self._cards)

    def cards(self, start: int, count: int) -> Cards:
        return self._cards[start : start + count]


class _Rest(Stock):
    def __init__(self, whole: Stock, taken: int) -> None:
        self._whole, self._taken = whole, taken

    def __len__(self) -> int:
        return len(self._whole) - self._taken

    def cards(self, start: int, count: int) -> Cards:
        return self._whole.cards(self._taken + start, count)

    def after(self, taken: int) -> Stock:
        return _Rest(self._whole, self._taken + taken)


class _Covered(Stock):
    def __init__(self, top: Cards, rest: Stock) -> None:
        self._top, self._rest = top, rest

    def __len__(self) -> int:
        return len(self._top) + len(self._rest)

    def cards(self, start: int, count: int) -> Cards:
        top = self._top[start : start + count]
        return top + self._rest.cards(max(0, start - len(self._top)), count - len(top))


@lru_cache(maxsize=32)
def _spelt(pack: Cards) -> bytes:
    return " ".join(pack).encode()


class Shoe(Stock):
    """A pack shuffled from a secret and the seats' entropy. Each card is chosen when it is first needed."""

    def __init__(self, label: str, pack: Cards, secret: bytes, entropy: Sequence[str] = ()) -> None:
        self._mix = digest("croupier/seed/1", label, _spelt(pack), secret, *entropy)
        self._order = list(pack)
        self._settled = 0
        self._draws = Draws(self._mix)

    def __len__(self) -> int:
        return len(self._order)

    def cards(self, start: int, count: int) -> Cards:
        stop = start + count
        if stop > self._settled:
            self._draws.shuffle(self._order, self._settled, stop)
            self._settled = stop
        return tuple(self._order[start:stop])

    def numbers(self) -> Draws:
        """Return the shoe's random numbers from the first, for a game that draws numbers and not cards."""
        return Draws(self._mix)


def shoe_secret(key: bytes, label: str) -> bytes:
    return digest("croupier/shoe/1", key, label)


def commitment(label: str, pack: Cards, secret: bytes) -> str:
    return digest("croupier/commit/1", label, _spelt(pack), secret).hex()
