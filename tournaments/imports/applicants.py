"""Turning the names, bots and roster that `enter` is given into one list of applicants."""

from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path

from ...domain.errors import BadInput
from ...domain.names import same_key, tidy
from ...domain.tournament.tournament import Tournament
from ..commands.manual_seating import Names, split_names
from .roster import Applicant, read_roster, split_members

MOST_BOTS = 100_000


def read_applicants(
    tournament: Tournament,
    names: Sequence[str],
    bots: int,
    file: Path | None,
    members: Names | None,
    like: Applicant,
    notes: list[str],
) -> list[Applicant]:
    """Return everyone to be entered. `like` holds what they all share, such as their kind of bot."""
    teams = tournament.settings.entrants == "team"
    if not 0 <= bots <= MOST_BOTS:
        raise BadInput(f"Enter from 1 to {MOST_BOTS:,} bots.")
    if (members is not None or like.tag or like.table) and (len(names) != 1 or bots or file):
        raise BadInput("Members, an id and a fixed table are given for one name at a time.")
    found = [like._replace(name=tidy(name)) for name in names]
    if members is not None:
        found = [found[0]._replace(members=tuple((tidy(member), None) for member in split_names(members)))]
    if file:
        rows, file_notes = read_roster(file, teams)
        found += [row._replace(bot=like.bot, stand_in=row.stand_in or like.stand_in) for row in rows]
        notes += file_notes
    taken = {
        same_key(name) for name in (*tournament.names(list(tournament.entrants)), *(a.name for a in found))
    }
    stem = (like.bot or "").partition(":")[0].replace("cmd", "bot")
    free = (name for number in count(1) if (name := f"{stem}-{number}") not in taken)
    found += [like._replace(name=name) for name in islice(free, bots)]
    if not found:
        raise BadInput("Say whom to enter: give names, --bots N or --file ROSTER.")
    return [
        _with_members(applicant, tournament.settings.team_size) if teams else applicant for applicant in found
    ]


def _with_members(team: Applicant, size: int) -> Applicant:
    """Return the team with its members filled in, if it was given none.

    A name such as `Ann & Bo` gives them. Any other team gets numbered members, which `rename` can mend.
    """
    if team.members:
        return team
    named = split_members(team.name)
    members = (
        named if len(named) == size else [f"{team.name[:90]} ({number})" for number in range(1, size + 1)]
    )
    return team._replace(members=tuple((member, None) for member in members))
