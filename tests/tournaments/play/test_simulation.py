"""Programs and functions in a simulation."""

from pathlib import Path

import pytest

import croupier
from support.bots import program


def default(turn):
    return turn.default


@pytest.mark.parametrize("game", [game.id for game in croupier.games()])
def test_a_function_plays_every_game_and_is_told_each_event_once(game):
    numbers = []

    def listen(turn):
        numbers.extend(event.n for event in turn.events if turn.seat == 1)
        return turn.default

    found = croupier.simulate(game, 6, listen, seed=1)
    assert not any(found.faults)
    assert numbers
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_program_is_started_once_plays_as_a_function_does_and_leaves_nothing():
    bot = program(
        "turns = 0; open('notes', 'w')", "turns += 1\nif turns == 30: print(turns, flush=True); continue"
    )
    before = set(Path().iterdir())
    found = croupier.simulate("truco", 40, [bot, "basic"], seed=1)
    assert found.mean == croupier.simulate("truco", 40, [default, "basic"], seed=1).mean
    assert (found.faults, found.first_faults[0].hand > 5) == ((1, 0), True)
    assert set(Path().iterdir()) == before


def test_wrong_answers_are_all_counted_and_play_goes_on():
    found = croupier.simulate("blackjack", 10, lambda turn: "dance", seed=1)
    assert (found.hands, found.faults, len(found.first_faults)) == (10, (found.moves,), 3)


def test_a_third_crash_ends_play_and_shows_the_cause(terminal):
    bot = program(at_turn="sys.exit('no luck')")
    said = terminal.run(f"simulate truco --bot basic --bot '{bot}'", status=1).stdout
    assert all(text in said for text in ("Seat 2 made 3 faults", "it stopped", "no luck", "cut short"))


def test_a_program_that_cannot_start_is_refused():
    with pytest.raises(croupier.BadInput, match=r"cannot start: .*No module named 'absent'"):
        croupier.simulate("truco", 1, program("import absent"))


def test_only_a_program_can_be_unconfined(terminal):
    assert "--unconfined goes with" in terminal.error("simulate truco --unconfined", 2)
    with pytest.raises(croupier.BadInput, match="unconfined=True goes with"):
        croupier.simulate("truco", 1, unconfined=True)
