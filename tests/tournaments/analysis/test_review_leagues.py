"""Who is flagged in Truco leagues of eight. For the full size, add `--reviews 100 --timeout 0 -s`."""

import pytest

import croupier
from support.leagues import NAMES, Folder, play_league


@pytest.fixture
def leagues(request):
    return range(request.config.getoption("--reviews"))


def flagged(seed, randoms, bots=None, **settings):
    with croupier.open(f"league-{seed}.db") as club:
        found = club.analyse(play_league(club, "league", seed, randoms, bots, **settings))
    return [(flag.giver, flag.receiver) for flag in found.flagged]


def test_honest_leagues_are_seldom_flagged(leagues):
    with_a_flag = [seed for seed in leagues if flagged(seed, randoms=1 + (seed + 2) % 7)]
    print(f"{len(with_a_flag)} of {len(leagues)} honest leagues have a flag: {with_a_flag}")
    assert len(with_a_flag) <= 0.05 * len(leagues)


@pytest.mark.parametrize(
    ("habit", "cycles", "least"),
    [
        pytest.param({}, 1, 0.9, id="always"),
        pytest.param({"weak": True}, 1, 0.9, id="always-and-weak"),
        pytest.param({"share": 0.5, "good_only": True}, 1, 0.7, id="half"),
        pytest.param({"share": 0.5, "good_only": True}, 2, 0.9, id="half-twice-round"),
    ],
)
def test_a_bot_that_folds_to_a_friend_is_flagged_with_that_friend_alone(leagues, habit, cycles, least):
    if (cycles > 1 or "weak" in habit) and len(leagues) == 1:
        pytest.skip("to save time, this kind is reviewed only with --reviews")
    found = others = 0
    for seed in leagues:
        friend = NAMES[1 + seed % 7]
        pairs = flagged(seed, seed % 5, {"Ann": Folder(friend, **habit)}, cycles=cycles)
        found += ("Ann", friend) in pairs
        others += any(pair != ("Ann", friend) for pair in pairs)
    print(f"of {len(leagues)} leagues, {found} flag the pair, and {others} another")
    assert found >= least * len(leagues)
    assert others <= 0.1 * len(leagues)
