"""The committed shuffle, and everything else that is drawn from a key. docs/formats.md specifies it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from hashlib import sha256
from struct import Struct
from typing import TypeVar

from .cards import Card, Cards

T = TypeVar("T")

_WORD = 1 << 16
_AHEAD = 2
"""A shoe chooses this many cards more than it is asked for, which costs less than coming back for each."""
_as_words = Struct(">16H").unpack


def _field(raw: bytes) -> bytes:
    return len(raw).to_bytes(4) + raw


# Every hand needs these digests, so their first fields are made once.
_SHOE = _field(b"croupier/shoe/1")
_COMMIT = _field(b"croupier/commit/1")
_SEED = _field(b"croupier/seed/1")
_NOTHING = _field(b"")
_SALT = _field(b"croupier/salt/1")


def digest(*fields: str | bytes) -> bytes:
    """SHA-256 of the fields, each preceded by its length, so that no two lists of fields read alike."""
    joined = b""
    for field in fields:
        joined += _field(field.encode() if isinstance(field, str) else field)
    return sha256(joined).digest()


def seeded_key(seed: str, address: str) -> bytes:
    return digest("croupier/key/1", seed, address)


def salt(key: bytes, hand_address: str) -> str:
    return sha256(_SALT + _field(key) + _field(hand_address.encode())).hexdigest()


class Draws:
    """An endless run of unbiased random numbers. The same 32 bytes of `mix` always give the same run."""

    def __init__(self, mix: bytes) -> None:
        # A block is digest(mix, its number), with the part that never changes joined once.
        self._start = len(mix).to_bytes(4) + mix + b"\0\0\0\4"
        self._blocks = 0
        self._words = self._next_block()

    def _next_block(self) -> Iterator[int]:
        block = sha256(self._start + self._blocks.to_bytes(4)).digest()
        self._blocks += 1
        return iter(_as_words(block))

    def _next_word(self) -> int:
        while (word := next(self._words, None)) is None:
            self._words = self._next_block()
        return word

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
        size, place = len(order), start
        if stop >= size:
            stop = size - 1
        while size - place > _WORD and place < stop:
            other = place + self.below(size - place)
            order[place], order[other] = order[other], order[place]
            place += 1
        # This is `below`, written out for speed: a pack is shuffled for every hand.
        always_fair = _WORD - size
        while place < stop:
            for word in self._words:
                if word < always_fair or word < _WORD - _WORD % (size - place):
                    other = place + word % (size - place)
                    order[place], order[other] = order[other], order[place]
                    place += 1
                    if place == stop:
                        return
            self._words = self._next_block()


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


class _Speller:
    """Spells a pack as a field of a digest.

    Shoe after shoe has the same pack. It is known again by identity, as hashing six decks costs more than
    dealing from them.
    """

    def __init__(self) -> None:
        self._last: tuple[Cards, bytes] = (), _field(b"")

    def field(self, pack: Cards) -> bytes:
        last = self._last
        if last[0] is not pack:
            last = self._last = pack, _field(" ".join(pack).encode())
        return last[1]


_pack_field = _Speller().field


class Shoe(Stock):
    """A pack shuffled from a secret and the seats' entropy. It is shuffled only as far as it is dealt."""

    def __init__(self, label: str, pack: Cards, secret: bytes, entropy: Sequence[str] = ()) -> None:
        joined = _SEED + _field(label.encode()) + _pack_field(pack) + _field(secret)
        for given in entropy:
            joined += _field(given.encode()) if given else _NOTHING
        self._mix = sha256(joined).digest()
        self._order = list(pack)
        self._settled = 0
        self._draws = Draws(self._mix)

    def __len__(self) -> int:
        return len(self._order)

    def cards(self, start: int, count: int) -> Cards:
        stop = start + count
        if stop > self._settled:
            self._draws.shuffle(self._order, self._settled, stop + _AHEAD)
            self._settled = stop + _AHEAD
        return tuple(self._order[start:stop])

    def numbers(self) -> Draws:
        """Return the shoe's random numbers from the first, for a game that draws numbers and not cards."""
        return Draws(self._mix)


def shoe_secret(key: bytes, label: str) -> bytes:
    return sha256(_SHOE + _field(key) + _field(label.encode())).digest()


def commitment(label: str, pack: Cards, secret: bytes) -> str:
    return sha256(_COMMIT + _field(label.encode()) + _pack_field(pack) + _field(secret)).hexdigest()
