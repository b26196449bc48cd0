"""The gettext catalogues. Each is read from its source, so that there is no compiled copy to fall behind."""

from collections.abc import Sequence
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter
from typing import TYPE_CHECKING

from ..domain.language import ENGLISH, Code, Language
from . import diagnostics
from .labels import Labels
from .plugins import outside_folders

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from babel.messages import Catalog

LABEL = "label"
"""The context under which a catalogue holds each `stored_label`."""


@cache
def language(code: Code) -> Language:
    """Return a language, with the messages of any outside game that has a catalogue for it."""
    if code == "en":
        return ENGLISH
    from importlib.resources import files

    catalogue = read_catalogue(files("croupier.infra") / "locale" / f"{code}.po")
    for source in (folder / "locale" / f"{code}.po" for folder in outside_folders()):
        try:
            if source.is_file():
                _add_new(catalogue, read_catalogue(source))
        except Exception as error:  # Babel fails in many ways, and another package must not stop croupier.
            diagnostics.info("catalogue-unreadable", path=str(source), cause=str(error))
    return language_of(code, catalogue)


def read_catalogue(source: "Traversable") -> "Catalog":
    from babel.messages.pofile import read_po

    return read_po(BytesIO(source.read_bytes()), abort_invalid=True)


def _add_new(catalogue: "Catalog", other: "Catalog") -> None:
    """Add the messages that `catalogue` lacks, but for any that would fail when it is shown."""
    for message in other:
        if message.id and catalogue.get(message.id, message.context) is None:
            english, translations = names_in(message.id), names_in(message.string or "")
            if translations <= english:
                catalogue[message.id] = message


def names_in(forms: str | Sequence[str]) -> set[str]:
    """Return the `{names}` in a message, or in all its plural forms."""
    texts = [forms] if isinstance(forms, str) else forms
    return {name for text in texts for _, name, *_ in Formatter().parse(text) if name is not None}


def language_of(code: Code, catalogue: "Catalog") -> Language:
    from babel.messages.mofile import write_mo

    write_mo(compiled := BytesIO(), catalogue)
    compiled.seek(0)
    labels = {
        str(each.id): str(each.string)
        for each in catalogue
        if each.context == LABEL and each.string and not each.fuzzy
    }
    return Language(code, GNUTranslations(compiled), Labels(labels).read)
