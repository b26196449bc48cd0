"""Who sees what (TR-37)."""

import pytest

from croupier.domain.engine.events import AUDITOR, PUBLIC
from croupier.domain.errors import IllegalMove
from croupier.domain.games.truco import events as ev
from croupier.domain.games.truco.calls import SAYINGS
from support.hands import cards_in, seen_by

FOUR = ("5E 12E 4C", "2B 10B 3O", "7C 6C 1E", "1O 11O 7B")
"""They count 25, 22, 33 and 21."""

FLOR = "4B 5B 6B"


def told(played):
    said = (event for event in played.events if isinstance(event, ev.CountTold | ev.SonBuenasSaid))
    return [(event.seat, getattr(event, "count", "son buenas")) for event in said]


def known_to(played, viewer):
    return seen_by(played.events, viewer), played.hand.view(viewer)


def test_unplayed_folded_and_face_down_cards_stay_hidden_from_partners_too(dealt):
    played = dealt(*FOUR).then("1 play 5E down", "2 play 3O", "1 fold", "3 fold")
    assert played.cards_seen_by(PUBLIC) == {"3O"}
    assert played.cards_seen_by(3) == {"3O", "7C", "6C", "1E"}
    assert set(cards_in(played.hand.view(3), played.game)) == {"3O", "7C", "6C", "1E"}
    assert set(cards_in(played.hand.view(1), played.game)) == {"3O", "5E", "12E", "4C"}
    assert len(cards_in(played.hand.view(AUDITOR), played.game)) == 12


def test_only_partners_can_tell_that_a_signal_was_made(dealt):
    quiet, signalled = dealt(*FOUR), dealt(*FOUR).then("4 signal our_Sign-2")
    for viewer in (PUBLIC, 1, 3):
        assert known_to(signalled, viewer) == known_to(quiet, viewer)
    for viewer in (AUDITOR, 2, 4):
        events, view = known_to(signalled, viewer)
        assert (events[-1], view.seats[3].signal) == (ev.Signalled(4, "our_sign-2"), "our_sign-2")


def test_a_partner_who_need_not_speak_keeps_its_count_and_its_cards(dealt):
    played = dealt(*FOUR).then("1 envido", "2 quiero")
    assert told(played) == [(1, 25), (2, "son buenas"), (4, "son buenas")]
    assert played.cards_seen_by(PUBLIC) == set()
    assert played.then("1 fold", "3 fold").cards_seen_by(PUBLIC) == {"5E", "12E"}
    assert played.hand.view(PUBLIC).seats[0].cards == ("5E", "12E", "?")


def test_the_telling_goes_round_again_and_a_tie_is_won_nearer_mano(dealt):
    played = dealt(*FOUR[:3], "7O 6O 7B").then("1 envido", "2 quiero")
    assert told(played) == [(1, 25), (2, "son buenas"), (4, 33), (3, 33)]
    assert played.hand.score == (2, 0)


def test_a_folded_seat_tells_nothing(dealt):
    played = dealt(*FOUR).then("1 fold", "2 envido", "3 quiero")
    assert told(played) == [(2, 22), (3, 33), (4, "son buenas")]


def test_a_refused_envido_shows_nothing(dealt):
    played = dealt(*FOUR).then("1 envido truco", "2 no-quiero")
    assert (told(played), played.cards_seen_by(PUBLIC)) == ([], set())


@pytest.mark.parametrize("answer", ["quiero", "no-quiero"])
def test_an_envido_beside_a_flor_does_not_betray_who_has_it(dealt, answer):
    third = dealt(*FOUR[:2], FLOR, FOUR[3]).then("1 envido", f"2 {answer}")
    fourth = dealt(*FOUR[:3], FLOR).then("1 envido", f"2 {answer}")
    assert (told(third), third.hand.score) == ([], (0, 0))
    for viewer in (PUBLIC, 1, 2):
        assert known_to(third, viewer) == known_to(fourth, viewer)


@pytest.mark.parametrize("moves", [(), ("1 envido",), ("1 truco",), ("1 play 5E", "2 envido truco")])
def test_no_refusal_betrays_the_flor_of_another_seat(dealt, moves):
    def refusals(played):
        for move in (each for alone, longer in SAYINGS for each in (alone, *longer)):
            try:
                played.hand.decide(2, move)
            except IllegalMove as refusal:
                yield move.text, str(refusal)

    plain = dict(refusals(dealt(*FOUR).then(*moves)))
    assert "flor" in plain
    assert dict(refusals(dealt(*FOUR[:3], FLOR).then(*moves))) == plain
    assert dict(refusals(dealt(*FOUR[:2], FLOR, FOUR[3]).then(*moves))) == plain


def test_a_rival_flor_is_secret_until_its_side_answers_and_only_the_best_count_is_told(dealt):
    played = dealt("1C 2C 3C", *FOUR[1:3], FLOR).then("1 flor", "2 buena")
    assert [seat.flor for seat in played.hand.view(2).seats] == [True, False, False, False]
    seats = played.then("4 flor").hand.view(PUBLIC).seats
    assert [(seat.flor, seat.count) for seat in seats[::3]] == [(True, None), (True, 35)]
    assert played.cards_seen_by(PUBLIC) == set()
    assert played.then("1 fold", "3 fold").cards_seen_by(PUBLIC) == {"1C", "2C", "3C", *FLOR.split()}


def test_a_duel_shows_its_own_flors_and_one_never_played_shows_none(dealt):
    played = dealt("1C 2C 3C", *FOUR[1:], FLOR, "3E 3B 4O", score=(24, 0), previous="redonda")
    played.then("1 flor", "4 buena", "1 truco", "4 quiero retruco", "1 quiero", "4 fold")
    assert played.payouts == [6, 0] * 3
    assert played.cards_seen_by(PUBLIC) == {"1C", "2C", "3C"}
