"""The `$defs` of a JSON Schema for structs, as they are written out.

msgspec describes what it would read, so it allows unknown keys and does not require a field with a default.
What it writes is narrower than that.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, get_origin

import msgspec
from msgspec import Struct, inspect

from ....infra.docstrings import field_docstrings

Schema: TypeAlias = dict[str, Any]

CARD, FACE_UP = "card", "face-up-card"
"""The titles that `Card` and `FaceUp` carry, and the names under which the caller must define them."""


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def definitions(names: Mapping[type[Struct], str], hiding: Iterable[type[Struct]]) -> dict[str, Schema]:
    """Return a definition for each named struct, and under its class's name for each struct within those.

    A card may be face down only within the structs of `hiding`.
    """
    structs, may_hide = _structs_within(names), _structs_within(hiding)
    refs, made = msgspec.json.schema_components(structs, ref_template="{name}")
    msgspec_names = {kind: each["$ref"] for kind, each in zip(structs, refs, strict=True)}
    renamed = {old: names.get(kind, old) for kind, old in msgspec_names.items()}
    for kind, shape in structs.items():
        _as_written(made[msgspec_names[kind]], shape)
    face_up = {msgspec_names[kind] for kind in structs if kind not in may_hide}
    return {
        renamed.get(name, name): _linked(schema, renamed, FACE_UP if name in face_up else CARD)
        for name, schema in made.items()
    }


def _structs_within(kinds: Iterable[type[Struct]]) -> dict[Any, inspect.StructType]:
    found: dict[Any, inspect.StructType] = {}
    waiting: list[object] = list(inspect.multi_type_info(kinds))
    for part in waiting:
        if isinstance(part, inspect.StructType):
            if part.cls not in found:
                found[part.cls] = part
                waiting += part.fields
        elif isinstance(part, inspect.Type | inspect.Field):
            waiting += msgspec.structs.astuple(part)
        elif isinstance(part, tuple):
            waiting += part
    return found


def _linked(part: Any, renamed: Mapping[str, str], card: str) -> Any:
    """Return a part of a schema with its cards and its references pointing at their definitions."""
    if isinstance(part, list | tuple):
        return [_linked(item, renamed, card) for item in part]
    if not isinstance(part, dict):
        return part
    schema = {key: _linked(value, renamed, card) for key, value in part.items()}
    if isinstance(name := schema.get("$ref"), str):
        schema |= ref(renamed.get(name, name))
    if schema.get("title") in (CARD, FACE_UP):
        del schema["type"]
        schema |= ref(card if schema.pop("title") == CARD else FACE_UP)
    if "anyOf" in schema:
        # This is OpenAPI's keyword, and a strict validator refuses it.
        schema.pop("discriminator", None)
    return schema


def _as_written(schema: Schema, shape: inspect.StructType) -> None:
    kind = get_origin(shape.cls) or shape.cls
    del schema["title"]
    if "description" in schema:
        schema["description"] = _one_line(schema["description"])
    if shape.array_like:
        return
    docstrings = field_docstrings(kind)
    for field in shape.fields:
        described = schema["properties"][field.encode_name]
        if field.name in docstrings:
            described.setdefault("description", _one_line(docstrings[field.name]))
    if not kind.__struct_config__.omit_defaults:
        schema["required"] += _defaulted(shape.fields)
    schema["additionalProperties"] = False


def _defaulted(fields: Sequence[inspect.Field]) -> list[str]:
    """Return the fields that have a default. One that may be `UNSET` has none, and is then not written."""
    return [
        field.encode_name
        for field in fields
        if (field.default, field.default_factory) != (msgspec.NODEFAULT, msgspec.NODEFAULT)
    ]


def _one_line(docstring: str) -> str:
    return " ".join(docstring.split())
