"""A table's events and results in words. A game words its own."""

from collections.abc import Iterable, Mapping, Sequence

from ...domain.engine.events import Event, PayoutMade
from ...domain.engine.game import AnyGame
from ...domain.engine.scene import Remark, seat_name, sentence
from ...domain.language import read_label, tr, tr_as, tr_count, tr_later, tr_later_as, tr_list, tr_pattern
from ...domain.table import events as te
from ...domain.table.results import WITHHELD, Result
from ...domain.tournament.events import Lineup
from ...tournaments.proof.links import Failure
from ..shapes import DisputeRow, Transfer

GIVES_UP = {
    "time-outs": tr_later("Seat {seat} has run out of time too often, and forfeits the match"),
    "resigned": tr_later("Seat {seat} resigns"),
    "left": tr_later("Seat {seat} leaves the tournament, and forfeits the match"),
}
RULINGS = (
    tr_later_as("ruling", "open"),
    tr_later_as("ruling", "dismiss"),
    tr_later_as("ruling", "void"),
    tr_later_as("ruling", "adjust"),
    tr_later_as("ruling", "forfeit"),
)
"""Each `status` of a dispute."""


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def _by_seat(amounts: Iterable[int]) -> str:
    return ", ".join(f"{seat_name(seat)} {signed(amount)}" for seat, amount in enumerate(amounts, start=1))


def payout_in_words(made: PayoutMade) -> Remark:
    rules = tuple(dict.fromkeys(rule for line in made.lines for rule in line.rules))
    lines = "; ".join(
        read_label(line.label) + (f" {signed(line.amount)}" if made.lines[1:] else "") for line in made.lines
    )
    paid = f"{sentence(seat_name(made.seat))} {signed(made.amount)}"
    return Remark(f"{paid} ({lines})" if lines else paid, rules)


def at_the_table(event: Event, game: AnyGame, seated: te.TableSeated) -> Remark:
    match event:
        case te.TableSeated():
            who = tr_list(map(seat_name, range(1, len(event.players) + 1)))
            return Remark(
                tr_count(
                    "{who} sit down to {game}",
                    "{who} sit down to {game}",
                    len(event.players),
                    who=who,
                    game=tr_pattern(game.title),
                )
            )
        case te.HandStarted(hand=hand, shoe=shoe) if shoe:
            return Remark(
                tr(
                    "Hand {hand} begins; shoe {shoe} was committed as {hash}",
                    hand=hand,
                    shoe=shoe,
                    hash=event.commitment[:16],
                )
            )
        case te.HandStarted(hand=hand):
            return Remark(tr("Hand {hand} begins; it was dealt by hand", hand=hand))
        case PayoutMade():
            return payout_in_words(event)
        case te.HandSettled(hand=hand, void=True):
            return Remark(tr("Hand {hand} is void", hand=hand))
        case te.HandSettled(hand=hand):
            return Remark(tr("Hand {hand} is settled: {paid}", hand=hand, paid=_by_seat(event.payouts)))
        case te.EntropyGiven(seat=seat):
            return Remark(tr("Seat {seat} adds entropy to the next shuffle", seat=seat))
        case te.FaultRecorded(seat=seat):
            return Remark(
                tr("Seat {seat} is at fault", seat=seat) + (f": {event.cause}" if event.cause else "")
            )
        case te.ScoresAmended(dispute=dispute):
            changes = ", ".join(
                f"{seat_name(seat)} {by:+}" for seat, by in enumerate(event.changes, start=1) if by
            )
            return Remark(
                tr(
                    "The ruling on dispute {dispute} changes the scores: {changes}",
                    dispute=dispute,
                    changes=changes,
                )
            )
        case te.TimeCalled(hand=hand):
            return Remark(tr("Time is called: the match ends after hand {hand}", hand=hand), ("TN-68",))
        case te.PlayerLeft():
            rule = "TN-71" if event.why == "time-outs" else "TN-73"
            return Remark(tr(GIVES_UP[event.why], seat=event.player), (rule,))
        case te.ClockStopped():
            return Remark(tr("The director pauses play, and the clock stops"), ("TN-74",))
        case te.ClockStarted():
            return Remark(
                tr("The clock runs again, and the time that it stood counts against nobody"), ("TN-74",)
            )
        case te.HandTakenBack(hand=hand):
            undone = _by_seat(-amount for amount in event.payouts)
            return Remark(tr("Hand {hand} is taken back: {undone}", hand=hand, undone=undone), ("TN-69",))
        case te.TableFinished() if event.result == WITHHELD:
            text = tr("The match ends. Its result is shown once every table has played these deals")
            return Remark(text, ("TN-47",))
        case te.TableFinished():
            sides = [" & ".join(map(seat_name, seats)) for seats in seated.sides]
            return Remark(tr("The match ends: {result}", result=result_in_words(event.result, sides)))
        case te.TableStruck():
            return Remark(tr("The table is struck out: {reason}", reason=read_label(event.reason)))
        case _:
            return game.narrate(event)


def amounts_in_words(names: Sequence[str], amounts: Sequence[int]) -> str:
    return ", ".join(f"{name} {signed(amount)}" for name, amount in zip(names, amounts, strict=True))


def payments_in_words(payments: Sequence[Transfer]) -> str:
    """Return who pays whom, such as `Bo pays Ann 30; the house pays Cy 10`."""
    return "; ".join(map(_payment_in_words, payments))


def _payment_in_words(payment: Transfer) -> str:
    payer, payee, amount = payment.payer, payment.payee, payment.amount
    if payer and payee:
        return tr("{payer} pays {payee} {amount}", payer=payer, payee=payee, amount=amount)
    return (
        tr("{payer} pays the house {amount}", payer=payer, amount=amount)
        if payer
        else tr("the house pays {payee} {amount}", payee=payee, amount=amount)
    )


def score_in_words(result: Result, side: int) -> str | None:
    """Return a side's score. In a best-of that is its games, since the loser may have the larger sum."""
    if result.games:
        return "/".join(map(str, result.games[side]))
    if _went_by_games(result):
        return tr_count("{count} game", "{count} games", result.games_won[side])
    return str(result.scores[side]) if result.scores else None


def _went_by_games(result: Result) -> bool:
    if sum(result.games_won) != 1 or result.stated or result.left:
        return sum(result.games_won) > 1
    # A best-of that is cut short after one game differs from a single game only if its winner is behind.
    scores = zip(result.scores or (), result.places, strict=False)
    return any(place == 1 and score < max(result.scores or ()) for score, place in scores)


def best_first(result: Result) -> list[int]:
    """Return the sides in order of place, with those that did not play last."""
    count = len(result.places)
    return sorted(range(count), key=lambda side: result.places[side] or count + 1)


def result_in_words(result: Result, sides: Sequence[str]) -> str:
    """Return a result in short, such as `Ann 30, Bo 12`."""
    if not any(result.places):
        return (
            tr("forfeited, with no play")
            if result.is_a_plain_forfeit
            else tr("forfeited, and the play does not count")
        )
    parts = []
    for side in best_first(result):
        place = result.places[side]
        figure = (
            (score_in_words(result, side) or tr("place {place}", place=place))
            if place
            else tr_as("in place of a score", "forfeit")
        )
        part = f"{sides[side]} {figure}"
        parts.append(tr("{result} (left)", result=part) if side in result.left else part)
    text = ", ".join(parts)
    if result.stated and result.scores:
        text = tr("{result} (places as stated)", result=text)
    return tr("{result} (on time)", result=text) if result.on_time else text


def place_in_words(result: Result, side: int, lineup: Lineup) -> str:
    """Return one side's part of a result, such as `30 (place 1)`. `lineup` shows who won by forfeit."""
    if not result.places[side]:
        if result.absent and set(lineup[side]).isdisjoint(result.absent):
            return tr("wins by forfeit")
        return tr_as("in place of a score", "forfeit")
    number = result.places[side]
    place = (
        tr("place {place}, forfeited", place=number)
        if side in result.left
        else tr("place {place}", place=number)
    )
    score = score_in_words(result, side)
    return f"{score} ({place})" if score else place


def standing_in_words(result: Result | None, sides: Sequence[str], lineup: Lineup) -> str:
    """Return how a closed table stands, with every place. One with no result was unseated."""
    if result is None:
        return tr("the table was unseated, and counts for nothing")
    return ", ".join(f"{sides[side]} {place_in_words(result, side, lineup)}" for side in best_first(result))


def places_ruled(forfeits: str | None, places: Mapping[str, int]) -> list[str]:
    """Return what a ruling says about places: who forfeits, and any places that it states."""
    said = [tr("{name} forfeits", name=forfeits)] if forfeits else []
    if places:
        in_order = sorted(places, key=places.__getitem__)
        said.append(tr("places: {places}", places=", ".join(f"{name} {places[name]}" for name in in_order)))
    return said


def ruling_name(status: str) -> str:
    return tr_as("ruling", status)


def ruling_and_effects(
    kind: str, changes: Mapping[str, int], forfeits: str | None, places: Mapping[str, int]
) -> str:
    effects = [amounts_in_words(list(changes), list(changes.values()))] if changes else []
    effects += places_ruled(forfeits, places)
    name = ruling_name(kind)
    return f"{name} ({'; '.join(effects)})" if effects else name


def ruling_in_words(row: DisputeRow) -> str:
    """Return a ruling's kind and all that it does, such as `adjust (Ann +30, Bo -30)`, without its reason."""
    return ruling_and_effects(row.status, row.changes, row.forfeits, row.places)


def failure_in_words(failure: Failure | None) -> tuple[str, ...]:
    """Return the `checks` of an audit whose check failed, or nothing if it held."""
    return (
        (
            tr(
                "FAILED at event {n} of {stream}: {cause}",
                n=failure.n,
                stream=failure.stream,
                cause=failure.cause,
            ),
        )
        if failure
        else ()
    )
