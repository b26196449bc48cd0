"""The formats. Each is one small file behind `base.Format`."""

from ..section import Section
from .base import Format
from .bracket import DoubleKnockout, Knockout
from .carousel import Carousel
from .heats import Heats
from .progressive import Progressive
from .rotation import Rotation
from .round_robin import RoundRobin
from .swiss import Swiss

_FORMATS: dict[str, type[Format]] = {
    "rotation": Rotation,
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "progressive": Progressive,
    "carousel": Carousel,
    "knockout": Knockout,
    "double-knockout": DoubleKnockout,
}


def format_of(section: Section) -> Format:
    if section.rules.is_heats:
        return Heats(section)
    return _FORMATS[section.rules.format](section)
