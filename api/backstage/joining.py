"""Whose a token is, and people who sign up by a link."""

import uuid
from collections.abc import Iterable, Sequence

from ...domain.errors import BadInput, Refused
from ...domain.language import tr, tr_count
from ...domain.names import same_key, tidy
from ...domain.tournament.events import Person
from ...domain.tournament.tournament import Tournament
from ...infra.store import access
from ...projections.reports import joining
from ...tournaments.commands import signing_up
from ...tournaments.imports.applicant import Applicant, Member
from ...tournaments.play import live
from .hosting import Hosting
from .lookups import Lookups

BY_LINK = "the sign-up link"


class Joining(Lookups, Hosting):
    def holder(self, token: str, cup: str | None = None) -> tuple[str, str] | None:
        """Return a tournament of the token's person, and their name in it. Both are empty for a director.

        The tournament is `cup` if they are in it, and otherwise the one that they most need now. Return
        None for a token that is nobody's.
        """
        holder = self._holder_of(token)
        if holder is None or not holder.person:
            return ("", "") if holder and holder.is_director else None
        if cup is not None:
            tournament = self._at(cup)[0]
            if person := self._person_in(tournament, holder):
                return tournament.name, tournament.labels()[person]
        return self._most_needed(holder)

    def token_holders(self, tokens: Iterable[str]) -> dict[str, access.Holder]:
        """Return for whom each token was made, if it still stands. This reads no tournament."""
        return access.holders_of(self._log, tokens)

    def _holder_of(self, token: str) -> access.Holder | None:
        return access.holder_of(self._log, token)

    def tournaments_of(self, token: str) -> list[str]:
        holder = self._holder_of(token)
        return [cup for cup, _ in self._entered(holder)] if holder and holder.person else []

    def _entered(self, holder: access.Holder) -> list[tuple[str, str]]:
        from ...projections.sql.identities import tournaments_of

        with self._models.reading() as db:
            entered = tournaments_of(db, self._identity(holder))
        return [(cup, status) for cup, status in entered if holder.serves(cup)]

    def _most_needed(self, holder: access.Holder) -> tuple[str, str] | None:
        """Choose a tournament with a table for the person; else the next to be played; else the last."""
        entered = self._entered(holder)
        to_come = [cup for state in ("playing", "entering") for cup, status in entered if status == state]
        places = []
        for cup in to_come or [cup for cup, _ in entered[-1:]] or [holder.tournament]:
            tournament = self._at(cup)[0]
            if person := self._person_in(tournament, holder):
                if live.table_of(tournament, person):
                    return cup, tournament.labels()[person]
                places.append((cup, tournament.labels()[person]))
        return next(iter(places), None)

    def _person_in(self, tournament: Tournament, holder: access.Holder) -> str | None:
        """Return the id by which a tournament's events know a token's holder, if they are in it."""
        if not holder.serves(tournament.name):
            return None
        if tournament.name == holder.tournament and holder.person in tournament.people:
            return holder.person
        person = self._identity(holder)
        if person in tournament.people and tournament.identity(person) == person:
            return person
        from ...projections.sql.identities import Merges

        with self._models.reading() as db:
            merges = Merges(db)
        return merges.seated_as(tournament).get(merges.one(person))

    def whereabouts(self, cup: str, name: str) -> joining.Whereabouts:
        tournament, _ = self._at(cup)
        return joining.whereabouts(tournament, tournament.person_named(name))

    def open_to(self, token: str) -> str | None:
        """Return the tournament that a sign-up link is for, or None if the token is no such link's."""
        holder = self._holder_of(token)
        return holder.tournament if holder and holder.tournament and not holder.person else None

    def invitation(self, cup: str) -> joining.Invitation:
        with self.speaking_for(cup):
            return joining.invitation(self._at(cup)[0])

    def join(self, cup: str, name: str | None, members: Sequence[str], token: str | None) -> joining.Joined:
        """Enter whoever holds the sign-up link, and make a token for each new person.

        Only a person's own `token` shows that they are somebody whom the store knows. Without it they are
        new whatever their name, or anyone could ask for another's link.
        """
        people = self._people()
        known = people.known.get(people.one(self._identity(self._player(token)))) if token else None
        tournament = self._at(cup)[0]
        names = [tidy(each) for each in _names_needed(tournament, name, members, known)]

        def stranger(name: str) -> Member:
            tag = people.free_tag(cup) if people.by_name.get(same_key(name)) else None
            people.add(person := Person(str(uuid.uuid4()), name, tag), cup)
            return Member(name, tag, person.id)

        team = [*([Member(known.name, known.tag, known.id)] if known else []), *map(stranger, names)]
        title = tidy(name or "") if tournament.settings.entrants == "team" else team[0].name
        (newcomer,) = self._identified(tournament, [Applicant(title, tuple(team))], False, self.damaged(), [])
        with self.acting_as(BY_LINK):
            _, _, entrant = self._do(cup, lambda desk: signing_up.sign_up(desk, newcomer))
        tokens = {
            person.name: access.issue_token(
                self._log, access.Holder(cup, person.id, is_second_hand=place > 0)
            )
            for place, person in enumerate(newcomer.members)
            if place or not known
        }
        return joining.Joined(cup, entrant.name, ({known.name: token} if known and token else {}) | tokens)

    def _player(self, token: str) -> access.Holder:
        holder = self._holder_of(token)
        if not (holder and holder.person):
            raise Refused(tr("That personal link is wrong or revoked; sign up without it"), "TN-76")
        if holder.is_second_hand:
            raise Refused(
                tr(
                    "That link came through a team-mate, so it serves {tournament} alone; sign up without "
                    "it, or ask the director for one of your own",
                    tournament=holder.tournament,
                ),
                "TN-76",
            )
        return holder


def _names_needed(
    tournament: Tournament, name: str | None, members: Sequence[str], known: Person | None
) -> Sequence[str]:
    """Return the names of the new people in an entry. Somebody who is known keeps the name that they have."""
    if tournament.settings.entrants != "team":
        if members or not (name or known):
            raise BadInput(tr("{cup} takes one person at a time: give your name.", cup=tournament.name))
        return [] if known else [name or ""]
    needed = tournament.settings.team_size - bool(known)
    if not name or len(members) != needed:
        cup = tournament.name
        if known:
            raise BadInput(
                tr_count(
                    "{cup} takes teams: give the team's name, and its {count} other members.",
                    "{cup} takes teams: give the team's name, and its {count} other members.",
                    needed,
                    cup=cup,
                )
            )
        raise BadInput(
            tr("{cup} takes teams: give the team's name, and its {count} members.", cup=cup, count=needed)
        )
    return members
