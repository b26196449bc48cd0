"""A review of play."""

import textwrap
from collections.abc import Sequence

from msgspec.structs import astuple

from ...domain.engine.scene import counted
from ...projections.history.deal_wording import how_often
from ...tournaments.analysis.review.answers import Amount, Flag, Given, PlayerReview, Review
from ...tournaments.analysis.review.costs import Method
from ..output import Output

_HANDS_LEFT_OUT = {
    "score-line": "written as score lines, with no cards",
    "in-play": "still in play, here or at duplicate elsewhere",
    "unfinished": "never finished",
    "not-counted": "void, taken back or unseated",
}
_MOVES_LEFT_OUT = {
    "timeout": "made for a player after a time-out",
    "fault": "made for a bot after a fault",
    "forfeit": "made for a player who had forfeited",
    "unsolved": "that the solver had no time for (allow more with --seconds)",
}
_UNITS = {"solver": "card points", "playouts": "payout"}


def review(out: Output, found: Review) -> None:
    out.heading(f"A review of play in {found.address}" + (f", for {found.player}" if found.player else ""))
    _paragraph(out, _what_was_used(found))
    if not found.players:
        whose = f"{found.player} has made no" if found.player else "There is no"
        return _paragraph(out, f"{whose} choice to review.")
    for method in found.methods:
        _paragraph(out, _method_in_words(method, found))
    if found.player:
        for player in found.players:
            _player(out, player, found.methods)
    else:
        _field(out, found)
    out.say()
    out.say((_headline(found), "bold yellow" if found.flagged else "bold"))
    for flag in found.flagged:
        _flag(out, flag, found.methods)
    if found.pairs:
        out.say()
        _paragraph(out, found.caution)
    return None


def next_command(found: Review) -> list[str]:
    """Return the command that looks closer: at a flagged hand, a player, or that player's worst move."""
    if found.flagged:
        return ["analyse", found.flagged[0].hands[0]]
    if not (found.players and found.players[0].costliest):
        return ["audit", found.address]
    first = found.players[0]
    if found.player:
        return ["analyse", first.costliest[0].address, "--move", str(first.costliest[0].move)]
    return ["analyse", found.address, "--player", first.name]


def _paragraph(out: Output, text: str, indent: str = "  ") -> None:
    for line in textwrap.wrap(text, 98, break_on_hyphens=False, break_long_words=False):
        out.say(indent, line)


def _what_was_used(found: Review) -> str:
    left = [f"{counted(n, 'hand')} {_HANDS_LEFT_OUT[why]}" for why, n in found.hands_left_out.items()]
    left += [f"{counted(n, 'move')} {_MOVES_LEFT_OUT[why]}" for why, n in found.moves_left_out.items()]
    return f"It uses {counted(found.hands, 'hand')}." + (f" Left out: {'; '.join(left)}." if left else "")


def _method_in_words(method: Method, found: Review) -> str:
    if method == "solver":
        return (
            f"Card points are by the exact solver: what each card of the last {found.tricks_solved} tricks "
            "lost against best play with open cards."
        )
    moves = "each other move" if "solver" in found.methods else "each move"
    return (
        f"Payout is by playouts: what {moves} lost, with the cards as they lay, where the basic bot's "
        "move would have done better. So basic itself gives nothing by this measure."
    )


def _headings(methods: Sequence[Method], verb: str) -> list[str]:
    return [">hands", *(text for method in methods for text in (f">{_UNITS[method]} {verb}", ">a hand"))]


def _cells(given: Given, methods: Sequence[Method]) -> list[str]:
    figures = ((f"{getattr(given.total, m):,.1f}", f"{getattr(given.per_hand, m):,.2f}") for m in methods)
    return [f"{given.hands:,}", *(cell for pair in figures for cell in pair)]


def _in_words(amount: Amount, methods: Sequence[Method]) -> str:
    return " and ".join(f"{getattr(amount, method):,.2f} in {_UNITS[method]}" for method in methods)


def _field(out: Output, found: Review) -> None:
    def most_to(player: PlayerReview) -> str:
        gainers = (each for each in player.opponents if max(astuple(each.gained.total)) > 0)
        return next((f"{each.name} ({counted(each.gained.hands, 'hand')})" for each in gainers), "")

    rows = [[player.name, *_cells(player.gave, found.methods), most_to(player)] for player in found.players]
    rows.append(["the whole field", *_cells(found.field, found.methods), ""])
    out.say()
    out.table(["player", *_headings(found.methods, "given"), "most a hand to"], rows, indent="  ")


def _player(out: Output, player: PlayerReview, methods: Sequence[Method]) -> None:
    rows = [
        [player.name, *_cells(player.gave, methods)],
        *([f"  to {each.name}", *_cells(each.gained, methods)] for each in player.opponents),
        ["the rest of the field", *_cells(player.rest_of_field, methods)],
    ]
    out.say()
    out.table(["", *_headings(methods, "given")], rows, indent="  ")
    if player.costliest:
        hands = (
            [hand.address, *(f"{getattr(hand.gave, method):,.1f}" for method in methods), str(hand.move)]
            for hand in player.costliest
        )
        out.say()
        out.table(["costliest hands", *(f">{_UNITS[m]}" for m in methods), ">worst move"], hands, indent="  ")


def _headline(found: Review) -> str:
    if not found.pairs:
        return "Nobody here gains by another's play, so there are no pairs to compare."
    pairs = f"among the {found.pairs:,} of giver and receiver"
    pairs = f"with {found.player} {pairs}" if found.player else pairs
    if len(found.flagged) > 1:
        return f"{len(found.flagged)} pairs stand out {pairs}."
    return f"{'One' if found.flagged else 'No'} pair stands out {pairs}."


def _flag(out: Output, flag: Flag, methods: Sequence[Method]) -> None:
    giver, receiver, hands = flag.giver, flag.receiver, counted(flag.gave.hands, "hand")
    gave, usually = (_in_words(given.per_hand, methods) for given in (flag.gave, flag.gave_others))
    moves = f"{flag.slips + flag.slips_elsewhere:,} doubtful moves"
    if flag.verb:
        moves += f' with "{flag.verb}"'
    sentences = (
        f"Over {hands}, {giver} gave {receiver} {gave} a hand, and gave everyone else {usually}.",
        f"Of {giver}'s {moves}, {flag.slips:,} favoured {receiver}, where chance gives {flag.expected:,.1f}.",
        f"An honest field shows a pair as unusual as this {how_often(flag.adjusted)}.",
    )
    out.say()
    out.say("  ", (f"{giver} to {receiver}", "bold"))
    _paragraph(out, " ".join(sentences), indent="    ")
    _paragraph(out, f"Look first at {', '.join(flag.hands)}.", indent="    ")
