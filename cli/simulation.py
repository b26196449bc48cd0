"""A simulation's figures, and the faults that went into them."""

from ..tournaments.play.simulation import Simulation
from .output import Output, Part, counted

OUTPUT_LINES = 8
LONGEST_KIND = 34


def show_simulation(out: Output, found: Simulation) -> None:
    played = f"{counted(found.hands, 'hand')} and {counted(found.moves, 'move')}"
    out.say(f"{played} in {found.seconds:.2f} seconds.")
    rows = zip(found.bots, found.mean, found.stderr, found.faults, strict=True)
    cells: list[list[Part]] = [
        [str(seat), _short(kind), f"{mean:+.4f}", f"{error:.4f}", (f"{faults:,}" if faults else "", "red")]
        for seat, (kind, mean, error, faults) in enumerate(rows, start=1)
    ]
    out.table([">Seat", "Bot", ">Mean a hand", ">Standard error", ">Faults"], cells)
    if found.house_edge is not None:
        out.say(f"House edge: {found.house_edge:.2%} ± {found.house_edge_stderr:.2%} of the first bet.")
    for seat, faults in enumerate(found.faults, start=1):
        if faults:
            _show_faults(out, found, seat)
    if found.cut_short:
        out.say(("Play was cut short, because a program crashed or hung three times.", "red"))


def _short(kind: str) -> str:
    """Return a bot's kind, or the end of a long command line, which is where two of them differ."""
    return kind if len(kind) <= LONGEST_KIND else f"…{kind[1 - LONGEST_KIND :]}"


def _show_faults(out: Output, found: Simulation, seat: int) -> None:
    out.say()
    made = counted(found.faults[seat - 1], "fault")
    out.heading(f"Seat {seat} made {made}.", " The means include the default moves made for it.")
    faults = [fault for fault in found.first_faults if fault.seat == seat]
    for fault in faults:
        out.say(f"  Hand {fault.hand:,}: {fault.cause}")
    if lines := faults[-1].output.strip().splitlines():
        out.say(f"  Its standard error at hand {faults[-1].hand:,} ends:")
        for line in lines[-OUTPUT_LINES:]:
            out.say(f"    {line[-300:]}")
