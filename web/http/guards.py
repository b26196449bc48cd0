"""Whose token a request has, and the form of answers and errors."""

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from ...api.backstage import Backstage
from ...domain.errors import BadInput, Bug, CroupierError, IllegalMove, Overtaken, Refused, UnknownName
from ...domain.language import speaking, tr
from ...infra import diagnostics
from .audience import language_of_request

UNNAMED_DIRECTOR = "director, over HTTP"
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, _HEADERS, "application/json")


def file_answer(contents: bytes, media_type: str) -> Response:
    return Response(contents, headers=_HEADERS, media_type=media_type)


def error_response(status: int, error: str, rule: str | None = None) -> Response:
    response = answer({"error": error.encode(errors="replace").decode(), "rule": rule}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 503:
        response.headers["Retry-After"] = "1"
    return response


def bearer_token(request: HTTPConnection) -> str | None:
    """Return the token, or None with no header. Any other scheme gives "", which is a wrong token."""
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def holder(
    club: Backstage, token: str | None, needed: bool = True, cup: str | None = None
) -> tuple[str, str] | None:
    """Return the tournament and the player that a token belongs to. Both are empty for a director's.

    Return None if there is no token and none is `needed`.
    """
    if token is None and not needed:
        return None
    if found := club.holder(token or "", cup):
        return found
    raise HTTPException(401, tr("This needs a token, and that one is missing, wrong or revoked."))


def player_in(club: Backstage, token: str | None, cup: str) -> str:
    """Return the name of the token's player, who must be in this tournament."""
    tournament, name = holder(club, token, cup=cup) or ("", "")
    if tournament != cup:
        raise HTTPException(403, tr("That token is not a player's in this tournament."))
    return name


def is_director(found: tuple[str, str] | None) -> bool:
    """Whether what `holder` returned stands for a director."""
    return found == ("", "")


def require_director(club: Backstage, token: str | None) -> str:
    """Return the name under which the log records what this director's token does."""
    found = club.token_holders([token]).get(token) if token else None
    if found and found.is_director:
        return found.director_name or UNNAMED_DIRECTOR
    holder(club, token)
    raise HTTPException(403, "This needs a director's token.")


def _about_a_bug(game: str | None) -> str:
    if game:
        return tr("This is a bug in the server, met in the game {game}. The store is not damaged.", game=game)
    return tr("This is a bug in the server. The store is not damaged.")


def explain_errors(app: FastAPI) -> None:
    """Make the app answer every error as `{"error", "rule"}`."""

    @app.exception_handler(CroupierError)
    async def croupier_error(request: Request, error: CroupierError) -> Response:
        if isinstance(error, Overtaken):
            return error_response(412, error.reason)
        if isinstance(error, Refused):
            return error_response(422 if isinstance(error, IllegalMove) else 409, error.reason, error.rule)
        if isinstance(error, BadInput):
            not_found = isinstance(error, UnknownName) and request.method == "GET"
            return error_response(404 if not_found else 422, str(error))
        if isinstance(error, Bug):
            # The bug's own message may quote a card.
            diagnostics.info("bug", cause=str(error))
            with speaking(language_of_request(request)):
                return error_response(500, _about_a_bug(error.game))
        # The store's own message names its path, which is not for clients.
        diagnostics.info("store-error", cause=str(error))
        with speaking(language_of_request(request)):
            return error_response(503, tr("The store cannot be used just now. Try again."))

    @app.exception_handler(RequestValidationError)
    async def malformed_request(request: Request, error: RequestValidationError) -> Response:
        causes = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:3]]
        return error_response(422, "; ".join(causes)[:500])

    @app.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        # FastAPI answers 400 for a body that the JSON parser gives up on. The manual promises 422.
        response = error_response(422 if error.status_code == 400 else error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def bug(request: Request, error: Exception) -> Response:
        with speaking(language_of_request(request)):
            return error_response(500, tr("The server failed, and nothing was stored."))
