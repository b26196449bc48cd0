"""The table as one viewer is shown it: the game's own scene, with what the game cannot know put in."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from ...domain.engine.deal import NO_CARDS
from ...domain.engine.events import Viewer
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.hand import View
from ...domain.engine.scene import Scene, with_names
from ...domain.language import tr
from ...domain.table.events import HandStarted, ScoresAmended
from ...tournaments.streams import TableStream


def named_scene(scene: Scene, names: Sequence[str]) -> Scene:
    places = tuple(
        replace(place, notes=tuple(with_names(note, names) for note in place.notes)) for place in scene.places
    )
    middle = tuple(replace(pile, label=with_names(pile.label, names)) for pile in scene.middle)
    return replace(scene, caption=with_names(scene.caption, names), places=places, middle=middle)


def scene_of(
    game: AnyGame, hand: AnyHand, view: View, names: Sequence[str], amended: Iterable[ScoresAmended] = ()
) -> Scene:
    """Return a view of a hand as it is now. Its tallies leave out `amended`, the rulings since its deal."""
    scene = game.scene(view)
    if game.partners and (seats := len(names)) > 2:
        scene = replace(scene, partnerships=game.sides(seats))
    if won := hand.won_trick():
        places = tuple(
            replace(place, played=tuple(card for seat, card in won.plays if seat == place.seat))
            for place in scene.places
        )
        scene = replace(scene, places=places, trick_over=True, trick_winner=won.winner)
    for ruling in amended:
        scene = with_ruling(scene, ruling.changes)
    return named_scene(scene, names)


def with_ruling(scene: Scene, changes: Sequence[int]) -> Scene:
    """Return a scene that says beside each seat what a ruling gave it or took from it."""
    places = tuple(
        replace(place, notes=(*place.notes, tr("{change} by a ruling", change=f"{change:+}")))
        if (change := changes[place.seat - 1])
        else place
        for place in scene.places
    )
    return replace(scene, places=places)


def scene_now(
    stream: TableStream, viewer: Viewer, names: Sequence[str], view: View | None = None
) -> Scene | None:
    """Return a table after the last event that was read. Before its first hand it has no scene.

    A caller that already has the viewer's `view` of the hand gives it.
    """
    table = stream.table
    if table.hand is None:
        return None
    game, view = table.game, view or table.hand.view(viewer)
    if stream.seated.real_cards and not (table.in_hand or table.match.over):
        # What was written down, ruled or taken back is known to the match, and so to the coming hand.
        coming = game.scene(game.hand(table.match.next_hand(), NO_CARDS).view(viewer))
        tallies = {place.seat: place.tally for place in coming.places}
        scene = scene_of(game, table.hand, view, names)
        places = tuple(replace(place, tally=tallies.get(place.seat, "")) for place in scene.places)
        return replace(scene, places=places)
    latest_first = (entry.event for entry in reversed(stream.entries))
    since_the_deal = takewhile(lambda event: not isinstance(event, HandStarted), latest_first)
    amended = [event for event in since_the_deal if isinstance(event, ScoresAmended)]
    return scene_of(game, table.hand, view, names, reversed(amended))
