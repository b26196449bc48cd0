"""What custom prescribes when a refused move was made with real cards (PN-21 to PN-23)."""

from collections.abc import Callable

from ...engine.events import Seat
from ...engine.hand import Penalty
from ...language import tr
from .bidding import Bidding
from .pack import DOUBLE_PACK
from .state import State
from .step import Step


def customary_penalty(
    state: State, step: Step, seat: Seat, verb: str, rule: str, reneged_by: Callable[[Seat], tuple[int, ...]]
) -> Penalty | None:
    """A slip may have been noticed in time or not, so the remedy covers both, and the payouts the worse."""

    turn = step.turn(state)
    if verb in Bidding.verbs:
        goes_on = tr("seat {turn} calls", turn=turn) if isinstance(step, Bidding) else tr("the hand goes on")
        return Penalty("PN-21", tr("The call is void, and {goes_on}.", goes_on=goes_on))
    if verb == "look" and isinstance(step, Bidding) and seat in state.players:
        return Penalty("PN-21", tr("For looking at the widow, seat {seat} must pass from now on.", seat=seat))
    if verb in ("bury", "give") and verb in step.verbs and seat == turn and rule != "PN-4":
        remedy = tr(
            "Before the first lead it is put right without penalty. After that it is a renege by "
            "seat {bidder}, the bidder, and the hand ends.",
            bidder=state.bidder,
        )
        return Penalty("PN-22", remedy, reneged_by(state.bidder))
    if verb == "play" and (rule in ("PN-11", "PN-12", "PN-13") or _out_of_turn(state, step, seat)):
        if state.rules.pack is DOUBLE_PACK:
            remedy = tr(
                "A card laid is played, so it is a renege by seat {seat}, and the hand ends.", seat=seat
            )
        else:
            remedy = tr(
                "It may be put right until the offender's side plays to the next trick. After that it "
                "is a renege by seat {seat}, and the hand ends.",
                seat=seat,
            )
        return Penalty("PN-23", remedy, reneged_by(seat))
    return None


def _out_of_turn(state: State, step: Step, seat: Seat) -> bool:
    in_play = "play" in step.verbs or bool(state.to_draw)
    return in_play and seat in state.players and seat != state.to_play
