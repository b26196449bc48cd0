"""The parts of a seat's page that the server draws, for its script to put in place."""

import datetime

from markupsafe import Markup
from msgspec import Struct

from ...api.backstage import Backstage
from ...domain.errors import BadInput
from ...domain.language import Code
from ...infra.plugins import find_game
from ...projections.history.own_match import OwnMatch
from ...projections.reports.lobby import AWAITING_A_TABLE
from .rendering import render_part


class ListedMatch(Struct, frozen=True):
    address: str
    id: str
    """The tournament's. With the `address` and the `seat`, it says whose sightings the page is keeping."""
    seat: int
    summary: str
    rulings: int
    stamp: str
    """It changes when the tournament's events say anything new about the match."""


class LobbyParts(Struct, frozen=True):
    language: Code
    tournament: str
    title: str
    table: str | None
    real_cards: bool
    first_round: bool
    over: bool
    """Whether the person has no table to wait for."""
    next_round_at: datetime.datetime | None
    may_resign: bool
    may_leave: bool
    may_come_back: bool
    regions: dict[str, str]
    """HTML, by the id of the element that takes it."""
    matches: list[ListedMatch]


def lobby_parts(club: Backstage, cup: str, name: str, tournaments: list[str]) -> LobbyParts:
    lobby = club.lobby(cup, name)
    with club.speaking_for(cup):
        others = [other for other in reversed(tournaments) if other != cup]
        return LobbyParts(
            language=club.language(cup),
            tournament=cup,
            title=lobby.title,
            table=lobby.table,
            real_cards=lobby.real_cards,
            first_round=lobby.situation == "entered",
            over=lobby.situation not in ("seated", "paused", *AWAITING_A_TABLE),
            next_round_at=lobby.next_round_at,
            may_resign=lobby.may_resign,
            may_leave=lobby.may_leave,
            may_come_back=lobby.may_come_back,
            regions={
                region: render_part(f"seat/{region}.html", lobby=lobby, others=others)
                for region in ("heading", "notice", "result", "others")
            },
            matches=[_listed(match, lobby.id) for match in lobby.matches],
        )


def _listed(match: OwnMatch, tournament_id: str) -> ListedMatch:
    news = match.closed, match.voided, match.withheld, match.open_disputes, match.rulings, match.corrections
    summary, stamp = render_part("seat/summary.html", match=match), f"{news} {match.why_no_proof}"
    return ListedMatch(match.exact_address, tournament_id, match.seat, summary, match.rulings, stamp)


def record_part(club: Backstage, table: str, name: str, root: str) -> str:
    """Return a match hand by hand. `root` is the way from the page to the server's root."""
    with club.speaking_for(table):
        record = club.own_record(table, name)
        receipts = club.table_receipts(table, [record.match.exact_address])
        return render_part("seat/record.html", record=record, receipts=receipts, root=root)


def primer_part(club: Backstage, cup: str, name: str) -> str:
    with club.speaking_for(cup):
        game = find_game(club.summary(cup).game).title
        return render_part("seat/primer.html", game=game, paragraphs=club.primer_for(cup, name))


def rules_part(club: Backstage, cup: str, word: str) -> str:
    """Return the clauses that explain a word of the tournament's game."""
    from markdown_it import MarkdownIt

    game = club.summary(cup).game
    try:
        text = club.rules(word, game)
    except BadInput:
        text = ""
    # An outside game's rule sheet is another's text, so it may bring neither markup nor links.
    markdown = (
        MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
    )
    with club.speaking_for(cup):
        return render_part("seat/rules.html", word=word, clauses=Markup(markdown.render(text)))
