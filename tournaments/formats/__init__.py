"""The formats. Each is one small file behind `base.Format`, and is loaded when a tournament uses it."""

from functools import cache
from importlib import import_module

from ..section import Section
from .base import Format

_FORMATS = {
    "rotation": ("rotation", "Rotation"),
    "round-robin": ("round_robin", "RoundRobin"),
    "swiss": ("swiss", "Swiss"),
    "progressive": ("progressive", "Progressive"),
    "carousel": ("carousel", "Carousel"),
    "knockout": ("bracket", "Knockout"),
    "double-knockout": ("bracket", "DoubleKnockout"),
    "heats": ("heats", "Heats"),
}


@cache
def _named(name: str) -> type[Format]:
    module, kind = _FORMATS[name]
    found: type[Format] = getattr(import_module(f".{module}", __name__), kind)
    return found


def format_of(section: Section) -> Format:
    return _named("heats" if section.rules.is_heats else section.rules.format)(section)
