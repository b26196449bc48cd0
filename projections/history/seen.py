"""Holding what a seat's page saw against the table that was proved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.engine.cards import HIDDEN, Card
from ...domain.engine.events import Seat
from ...domain.engine.scene import Scene
from ...domain.errors import quote
from ...domain.table.events import HandSettled, HandStarted
from ...domain.table.sight import Sight
from ...infra.store.codec import Entry
from ...tournaments.proof.seen_file import Commitments, Compared, FaceUp, Gift, Hash, SeenFile, SeenVerdict
from ...tournaments.streams import TableStream
from .scenes import scene_now
from .seen_entropy import Difference, EntropyCheck
from .walk import walk

Shown = Commitments | FaceUp | Hash

_DIGITS_QUOTED = 16


def compare_seen(file: SeenFile, entries: Sequence[Entry]) -> SeenVerdict:
    """Return whether a seat saw the table of these events, which must have been verified."""
    stream = TableStream(entries[0])
    stream.read(entries[1:])
    table = stream_id(stream.cup, stream.chain.address)
    differs = SeenVerdict(ok=False, verdict="differs", table=table, seat=file.seat, full=file.full)
    unsettled = replace(differs, verdict="unsettled")
    if cause := _why_another_table(file, stream):
        return replace(differs, cause=cause)
    if stream.seated.real_cards:
        return replace(unsettled, cause="the table played with real cards, so its page was dealt none")
    if not stream.has_hands:
        return replace(differs if file.seen else unsettled, cause="the proof has no hand")

    shown = [each for each in file.seen if not isinstance(each, Gift)]
    entropy = EntropyCheck(stream, file.seat, [each for each in file.seen if isinstance(each, Gift)])
    found = [*_first_unlike(stream, file.seat, shown), *entropy.differences()]
    if first := min(found, key=lambda each: (not each.is_certain, each.n), default=None):
        return replace(differs if first.is_certain else unsettled, cause=first.cause, n=first.n)
    compared = _compared(stream, file.seat, shown, entropy.shuffles_mixed)
    if not (compared.hands_with_cards or compared.hands_with_hash):
        # A commitment is made before the deal, so it says nothing of the cards shown or of the play.
        held = "commitments, but no" if compared.shuffles_with_commitment else "no commitment,"
        return replace(unsettled, cause=f"the file holds {held} hash or card", compared=compared)
    return replace(differs, ok=True, verdict="same", compared=compared)


def _why_another_table(file: SeenFile, stream: TableStream) -> str | None:
    players = stream.seated.players
    # A page always keeps the number of the sitting, which people leave out for the first.
    table = file.table.removesuffix(".1")
    if file.id != stream.seated.tournament:
        return f"the file is of {quote(table)} in another tournament, whose id is {quote(file.id)}"
    # A tournament may have been imported under another name.
    if table.partition("/")[2] != stream.chain.address:
        return f"the file is of another table, {quote(table)}"
    if not 1 <= file.seat <= len(players) or players[file.seat - 1].bot:
        return f"the file is of seat {file.seat}, where no person sat"
    return None


def _first_unlike(stream: TableStream, player: Seat, shown: Sequence[Shown]) -> Iterator[Difference]:
    """Play the table again, and yield the first thing shown that is not what the seat was due to see."""
    due = defaultdict[int, list[Shown]](list)
    for each in sorted(shown, key=lambda each: (Commitments, FaceUp, Hash).index(type(each))):
        due[each.n].append(each)
    sight, last_hash = Sight(player, bool(stream.seated.duplicate)), ""
    unmatched: dict[Shown, str] = {}
    for now in walk(stream.entries, [""] * len(stream.seated.players), follow_play=True):
        assert now.stream is not None
        n, seen = sight.n, sight.see(now.entry.event)
        if seen is not None and unmatched:
            yield Difference(n, next(iter(unmatched.values())))
            return
        if isinstance(seen, HandSettled):
            last_hash = now.entry.hash
        # Events that are hidden from the seat do not move its count, so a view may be of any of them.
        if waiting := list(unmatched) if seen is None else due.pop(sight.n, []):
            scene = scene_now(now.stream, sight.viewer, now.seats) if sight.viewer else None
            causes = {each: _unlike(each, now.stream.table.started, scene, last_hash) for each in waiting}
            unmatched = {each: unmatched.get(each, cause) for each, cause in causes.items() if cause}
    if unmatched:
        yield Difference(sight.n, next(iter(unmatched.values())))
    elif due:
        yield Difference(min(due), f"the page was shown event {min(due)}, and the proof has 1 to {sight.n}")


def _unlike(shown: Shown, started: HandStarted, scene: Scene | None, last_hash: str) -> str | None:
    """Return how something that was shown differs from the table as it then was, or None."""

    def contrast(what: str, seen: str, proved: str) -> str | None:
        words = f"in hand {started.hand} the page was shown {_short(seen)} as {what}"
        return None if seen == proved else f"{words}, and the proof has {_short(proved)}"

    if isinstance(shown, Hash):
        return contrast("the hash after the last hand to end", shown.hash, last_hash)
    if shown.hand != started.hand:
        return f"the page was shown hand {shown.hand} when the proof is at hand {started.hand}"
    if isinstance(shown, Commitments):
        return contrast("the commitment to the shuffle", shown.commitment, started.commitment) or contrast(
            "the commitment to the next shuffle", shown.next_commitment, started.next_commitment
        )
    there = _face_up(scene, shown.seat) if scene else []
    # A finished table's scene leaves out the cards of its last trick.
    if not (strangers := Counter(shown.cards) - Counter(there)):
        return None
    place = f"at seat {shown.seat}" if shown.seat else "in the middle"
    return (
        f"in hand {shown.hand} the page was shown {quote(' '.join(strangers.elements()))} {place}, "
        f"where the proof has {' '.join(there) or 'no card face up'}"
    )


def _short(digits: str) -> str:
    return quote(digits[:_DIGITS_QUOTED]) if digits else "nothing"


def _face_up(scene: Scene, seat: Seat) -> list[Card]:
    places = [place for place in scene.places if place.seat == seat]
    piles = [pile for place in places for pile in place.piles] if seat else scene.middle
    cards = [card for pile in piles for card in pile.cards] + [c for place in places for c in place.played]
    return [card for card in cards if card != HIDDEN]


def _compared(stream: TableStream, player: Seat, shown: Sequence[Shown], mixed: int) -> Compared:
    seen = stream.seen_by(player)
    started = [event for _, event in seen if isinstance(event, HandStarted)]
    hashes = {entry.hash for entry, event in seen if isinstance(event, HandSettled)}
    shuffles = {event.commitment for event in started}
    pairs = [(each.commitment, each.next_commitment) for each in shown if isinstance(each, Commitments)]
    return Compared(
        hands=len(started),
        hands_with_cards=len({each.hand for each in shown if isinstance(each, FaceUp)}),
        hands_with_hash=len(hashes & {each.hash for each in shown if isinstance(each, Hash)}),
        shuffles=len(shuffles),
        shuffles_with_commitment=len(shuffles & {commitment for pair in pairs for commitment in pair}),
        shuffles_with_entropy=mixed,
    )
