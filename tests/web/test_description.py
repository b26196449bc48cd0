"""/openapi.json says what every route takes, whom it serves and what it answers."""

import re

import jsonschema_rs
import msgspec
import pytest
import schemathesis
from fastapi import FastAPI
from fastapi.routing import APIRoute
from pydantic import create_model

from croupier.domain.engine.hand import View
from croupier.infra.plugins import game_ids
from croupier.web.http import server as server_module
from croupier.web.http.description import describe, described
from support import ROOT, open_club
from support.serving import Server, seat_two
from support.stores import bots


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    store = tmp_path_factory.mktemp("described") / "store.db"
    with open_club(store) as club:
        club.position()
        with Server(store) as server:
            yield club, server, schemathesis.openapi.from_url(f"{server.url}/openapi.json")


def test_it_is_valid_and_every_response_has_a_schema(served):
    schema = served[2]
    schema.validate()
    document = schema.raw_schema
    for path, methods in document["paths"].items():
        for operation in methods.values():
            assert operation["description"], path
            assert {"200", "404", "422", "503"} <= operation["responses"].keys()
            assert ("401" in operation["responses"]) == bool(operation["security"])
            for status, response in operation["responses"].items():
                shared = document["components"]["responses"].get(response.get("$ref", "").split("/")[-1])
                if status != "204":
                    ((media_type, content),) = (shared or response)["content"].items()
                    is_a_file = media_type == "application/jsonl"
                    shapes = {"type"} if is_a_file else {"$ref", "items", "anyOf", "properties"}
                    assert content["schema"].keys() & shapes, path


def test_the_manual_lists_every_route_and_no_other(served):
    def as_in_the_manual(path):
        path = path.replace("/api/tables/{cup}/{round}/{table}", "TABLE")
        return re.sub(r"{(\w+)}", lambda key: key[1].upper(), path.replace("/api/tournaments/{cup}", "CUP"))

    paths = served[2].raw_schema["paths"]
    routes = {f"{method.upper()} {as_in_the_manual(path)}" for path in paths for method in paths[path]}
    page = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    assert set(re.findall("`((?:GET|POST) .+?)`", page)) == routes


def test_no_route_of_the_api_hides_among_the_pages():
    paths = [
        route.path for pages in server_module.PAGES for route in pages.routes if isinstance(route, APIRoute)
    ]
    assert paths
    assert [path for path in paths if path.startswith("/api")] == []


def test_a_route_must_describe_its_answer():
    describe(app := FastAPI())
    app.get("/api/new")(lambda: None)
    with pytest.raises(TypeError, match="GET /api/new needs openapi_extra=described"):
        app.openapi()


def test_a_body_cannot_take_the_name_of_an_answer():
    def endpoint(body: create_model("View", text=(str, ...))):
        pass

    describe(app := FastAPI())
    app.post("/api/new", openapi_extra=described(View, "holder"))(endpoint)
    with pytest.raises(TypeError, match="both named View"):
        app.openapi()


def fits(schema, name):
    components = schema.raw_schema["components"]
    return jsonschema_rs.validator_for({"$ref": f"#/components/schemas/{name}", "components": components})


def test_a_seats_answers_and_both_streams_fit_their_schemas(served):
    club, server, schema = served
    path, ann, _ = seat_two(club, "seats")
    view = server.get(path, ann)
    for response in (
        server.request("GET", "me", ann),
        server.request("GET", "me", club.token(director=True)),
        server.post(f"{path}/entropy", ann, entropy="salt"),
        server.post(f"{path}/moves", ann, move=view["default"], n=view["n"]),
        server.post(f"{path}/disputes", ann, reason="slow"),
    ):
        assert response.status_code == 200, response.text
        schema.find_operation_by_path(response.request.method, response.url.path).validate_response(response)
    fits(schema, "Replay").validate(server.get("replays/seats/r1/t1", ann))
    steps = fits(schema, "Step")
    for step in server.events(path, ann, count=view["n"]) + server.events("tournaments/seats", count=5):
        steps.validate(step)
    assert not steps.is_valid({"n": 1})


@pytest.mark.parametrize("game", game_ids())
def test_the_view_of_every_game_fits_its_schema(served, game):
    club, _, schema = served
    bots(club, game, game, count=11, run=False)
    club.enter(game, "Ann")
    club.pair(game)
    view = club.view(game, "Ann")
    assert view.view or view.status == "finished"
    fits(schema, "TableView").validate(msgspec.json.decode(msgspec.json.encode(view)))
