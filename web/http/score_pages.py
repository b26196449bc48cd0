"""The page that a player's card opens, and the screen that its script asks for."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from ..pages.score import score_screen
from .bodies import ScoreDraft
from .card_routes import card_of
from .guards import answer
from .live_pages import live_page
from .routes import Token, scheduler_of

QUICK_HANDS = 40

router = APIRouter(include_in_schema=False)


@router.get("/score")
async def score(request: Request) -> HTMLResponse:
    return await live_page(
        request, "score/page.html", ("screen.css", "score.css", "receipt.css"), "score/main.js", None
    )


@router.post("/score/screen")
async def screen(request: Request, token: Token, draft: ScoreDraft) -> Response:
    scheduler = scheduler_of(request)
    card = await scheduler.read(lambda club: card_of(club, token))
    scheduler.limits.score_screens.count(card)
    # Every hand is worked out again at each drawing, and a very long sheet must not hold up other readers.
    lane = scheduler.costly if len(draft.hands) > QUICK_HANDS else scheduler.read
    return await lane(
        lambda club: answer(score_screen(club, card, draft.table, draft.mode, draft.hands, draft.mending))
    )
