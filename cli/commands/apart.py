"""Keeping families and clubs from one table."""

from typing import Annotated

import typer

from .. import arguments as arg
from ..session import DESK, Session, command


@command(DESK, "keep-apart", writes=True)
def keep_apart(
    session: Session,
    cup: arg.Cup,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME NAME...]", help="A family, or a club. With none, list them all."),
    ] = None,
    undo: Annotated[
        bool,
        typer.Option("--undo", help="End the family named in full, or take those named out of all theirs."),
    ] = False,
) -> None:
    """Keep members of a family or a club from sharing a table.

    It holds from the next round that is paired, as far as the format allows, and pair names any who must
    share a table. Groups, a knockout and a carousel are drawn once, so give it before their first round.

    Example: croupier keep-apart cup Ann Bo
    """
    from ...domain.errors import listed

    answer = session.club.keep_apart(cup, *names or (), undo=undo)
    lines = [f"  {listed(family)}" for family in answer.families]
    session.done(answer, "Kept apart:" if lines else "Nobody is kept apart.", *lines)
