"""Nothing that is sent to a seat, a bot or a spectator holds what the rules hide from it."""

import json
from random import Random

import msgspec
import pytest

import croupier
from croupier.domain.engine.chance import pick
from croupier.domain.engine.events import PUBLIC
from croupier.infra.plugins import find_game, game_ids
from croupier.infra.store.codec import decode
from croupier.web.pages.viewer import replay_data
from support.hands import cards_in, seen_by

TABLE = "cup/r1/t1"


def strings_in(value):
    return msgspec.json.encode(value).decode()


@pytest.mark.parametrize("game_id", game_ids())
def test_views_events_errors_and_pages_hold_only_what_the_viewer_may_see(club, game_id):
    game, chance = find_game(game_id), Random(1)
    names = [f"Player {letter}" for letter in "ABCD"[: max(2, game.usual_seats[0])]]
    club.new("cup", game_id, rounds=1, order="entry", seed="a secret seed")
    club.enter("cup", *names)
    club.run("cup")
    sent = []
    while (public := club.view(TABLE)).hand == 1 and public.to_move and len(sent) < 150:
        events = [decode(row).event for row in club._log.rows(TABLE)]
        for seat, name in [(PUBLIC, None), *enumerate(public.names, start=1)]:
            known = set(cards_in(seen_by(events, seat), game))
            shown = [club.view(TABLE, name), club.news(TABLE, name)]
            shown += [replay_data(club, TABLE, name, None, public=True)] if len(sent) % 10 < 2 else []
            assert set(cards_in(shown, game)) <= known
            words = strings_in(shown)
            unseen = [] if game.grammar.pack.name == "numbers" else set(game.grammar.pack.cards) - known
            assert not [card for card in unseen if f" {game.grammar.pack.show(card)}" in words]
            sent.append(words)
        mover = public.names[public.to_move - 1]
        club.move(TABLE, mover, pick(club.view(TABLE, mover).legal, chance))
    sent.append(strings_in([list(club.replay("cup", as_=names[0])), club.news(TABLE), club.notices("cup")]))
    log = list(club.events())
    secrets = [event.data[key] for event in log for key in ("key", "salt") if key in event.data]
    secrets += [event.hash for event in log if event.type != "hand-settled"]
    assert not [secret for secret in (*secrets, "a secret seed") if any(secret in words for words in sent)]


@pytest.fixture
def truco(club):
    club.new("cup", "truco", table_size=4, rounds=1, options={"flor": False})
    club.enter("cup", *"ABCD")
    club.pair("cup", tables=["A,B,C,D"])
    club.view(TABLE)
    return club


def test_a_signal_leaves_no_trace_for_an_opponent_and_makes_no_move_stale(truco):
    before, mine = truco.view(TABLE, "B"), truco.view(TABLE, "A")
    truco.move(TABLE, "C", "signal wink")
    truco.entropy(TABLE, "A", "dice")
    assert truco.view(TABLE, "B") == before
    assert truco.view(TABLE, "A").n == mine.n + 2
    truco.move(TABLE, "A", "truco", n=mine.n)
    assert [step.n for step in truco.replay(TABLE, as_="B")] == list(range(1, before.n + 2))
    assert "wink" not in strings_in(list(truco.replay(TABLE, as_="B")))


def test_a_seat_cannot_signal_without_end(truco):
    for number in range(50):
        truco.move(TABLE, "C", f"signal word{number}")
    with pytest.raises(croupier.Refused, match="50 times"):
        truco.move(TABLE, "C", "signal more")


def test_entropy_changes_the_next_deal_and_not_its_commitment(club):
    dealt = []
    for cup in ("plain", "stirred"):
        club.new(cup, "truco", seed=1, options={"flor": False})
        club.enter(cup, "A", "B")
        club.run(cup)
        promised = club.view(cup, "A").next_commitment
        if cup == "stirred":
            club.entropy(cup, "B", "my own dice")
        after = club.move(cup, "A", "fold")
        assert (after.hand, after.commitment) == (2, promised)
        dealt.append((after.commitment, after.view.hand))
    assert dealt[0][0] == dealt[1][0]
    assert dealt[0][1] != dealt[1][1]
    assert "my own dice" not in json.dumps([step.data for step in club.replay("stirred/r1/t1", as_="A")])
    assert club.verify().ok


def play_through(club, name):
    while club.table_of("cup", name) and (move := club.view("cup", name).default):
        club.move("cup", name, move)


@pytest.fixture
def duplicate(club):
    club.new("cup", "blackjack", rounds=1, duplicate=True, deals=3, table_size=2, seed=1)
    club.enter("cup", *"ABCD")
    club.pair("cup", tables=["A,B", "C,D"])
    return club


def test_no_deals_result_is_told_while_another_table_has_it_to_play(duplicate):
    for name in "AB":
        play_through(duplicate, name)
    assert "by_deal" in strings_in(list(duplicate.replay(TABLE)))
    told = [duplicate.notices("cup"), duplicate.tables("cup"), duplicate.standings("cup")]
    for name in (None, "A"):
        told += [duplicate.view(TABLE, name), duplicate.news(TABLE, name)]
        told += [list(duplicate.replay("cup", as_=name, public=True))]
    assert "by_deal" not in strings_in([told, duplicate.status("cup")])


def test_duplicate_says_why_no_hand_is_shown_and_is_public_once_the_round_is_over(duplicate):
    assert [duplicate.view(TABLE, name).note for name in "AB"] == [None, "You play these deals after A"]
    play_through(duplicate, "A")
    assert duplicate.view(TABLE, "A").note.startswith("You have played these deals")
    for name in "BC":
        play_through(duplicate, name)
    for address in (TABLE, f"{TABLE}/h1"):
        hidden = replay_data(duplicate, address, None, None, public=True)
        assert ("TN-47" in hidden["note"], hidden["parts"]) == (True, [])
    play_through(duplicate, "D")
    shown = replay_data(duplicate, TABLE, None, None, public=True)
    assert (shown["note"], sum("payouts" in frame for frame in shown["views"][0]["frames"])) == (None, 6)
