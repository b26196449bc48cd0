"""A way past FastAPI's solving of dependencies, which would be a fifth of the cost of a move."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from . import bodies
from .audience import speaking_to
from .guards import bearer_token


class MoveRoute(APIRoute):
    """Hands a well-formed move straight to its endpoint. FastAPI describes the route, and judges the rest."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if (body := await _well_formed(request)) is None:
                return await usual(request)
            with speaking_to(request):
                token = bearer_token(request)
                response: Response = await self.endpoint(
                    request, **request.path_params, token=token, body=body
                )
            return response

        return handle


async def _well_formed(request: Request) -> bodies.Move | None:
    if request.headers.get("content-type") != "application/json":
        return None
    try:
        return bodies.Move.model_validate(json.loads(await request.body()))
    except (ValueError, RecursionError):
        return None
