"""What every game must do. A game inherits all of this from its entry point."""

import json
from collections import Counter
from itertools import islice
from random import Random

import msgspec
import pytest

from croupier.domain.engine.chance import pick
from croupier.domain.engine.deal import NO_CARDS
from croupier.domain.engine.events import AUDITOR, PUBLIC, PayoutMade
from croupier.domain.engine.moves import Amounts, Selection
from croupier.domain.errors import BadInput, IllegalMove, InvalidRecord
from croupier.domain.table.events import TABLE_EVENTS, HandSettled, HandStarted
from croupier.domain.table.table import Table
from croupier.infra.plugins import find_game, game_ids
from croupier.infra.rule_sheets import clauses
from support import ROOT
from support.hands import Played, cards_in, play_at_random, random_table, seen_by, verdict

CASES = ROOT / "tests/cases"

pytestmark = pytest.mark.parametrize("game_id", game_ids())
numbers = pytest.mark.parametrize("number", range(6))


def finished_hands(game_id, number, hands=4):
    """The record of each of the first hands at a random table, with its events."""
    chance = Random(number)
    table = random_table(game_id, chance)
    follower = Table(table.address, table.seated, table.game)
    moves = []
    for step in play_at_random(table, chance, hands):
        if step.move:
            moves.append(step.move)
        for event in step.events:
            follower.evolve(event)
            if isinstance(event, HandStarted):
                started, moves, events = event, [], []
            elif not isinstance(event, HandSettled):
                events.append(event)
            elif not event.void:
                record = {
                    "game": game_id,
                    "options": table.game.record_options(table.options),
                    "dealer": started.dealer,
                    "before": started.before,
                    "deal": dict(follower.hand.dealt()),
                    "moves": moves,
                    "payouts": event.payouts,
                }
                yield msgspec.json.decode(msgspec.json.encode(record)), events


def all_views(hand):
    return [hand.view(viewer) for viewer in (AUDITOR, PUBLIC, *range(1, hand.seats + 1))]


def is_listed(move, legal, asides=()):
    for choice in legal:
        if isinstance(choice, Amounts):
            if move.verb == choice.verb and move.words and move.number in choice:
                return True
        elif isinstance(choice, Selection):
            fits = len(move.words) == choice.count and not Counter(move.words) - Counter(choice.cards)
            if move.verb == choice.verb and fits:
                return True
        elif move.verb in asides:
            if choice.split()[0] == move.verb:
                return True
        elif sorted(choice.split()) == sorted(move.text.split()):
            return True
    return False


def well_formed_moves(table, chance):
    """Moves that might or might not be legal: any seat's legal ones, near misses, and wild guesses."""
    game, hand = table.game, table.hand
    held = [*hand.view(table.to_move).hand, chance.choice(game.grammar.pack.cards)]
    texts = []
    for seat in range(1, table.seats + 1):
        for choice in hand.legal(seat):
            texts.append(pick([choice], chance))
            if isinstance(choice, Amounts):
                edges = [choice.least, choice.most or choice.least]
                texts += [
                    f"{choice.verb} {n + by}" for n in edges for by in (-choice.step, -1, 0, 1, choice.step)
                ]
    for verb in game.grammar.verbs:
        cards = " ".join(chance.sample(held, min(len(held), chance.randint(2, 4))))
        guesses = ["", chance.choice(held), cards, chance.choice("SHDC"), chance.choice([0, 1, 10, 250, 300])]
        texts += [f"{verb} {guess}" for guess in guesses]
    for text in dict.fromkeys(texts):
        try:
            yield game.grammar.read(text)
        except BadInput:
            continue


def test_every_worked_example(game_id):
    lines = (CASES / f"{game_id}.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 20
    for case in map(json.loads, lines):
        got = verdict(case["record"])
        if not got.legal:
            assert got.rule in clauses(), case["name"]
            assert {"illegal": got.move} == case["expect"], case["name"]
        elif got.finished:
            assert {"payouts": list(got.payouts)} == case["expect"], case["name"]
        else:
            assert {"to_move": got.to_move} == case["expect"], case["name"]


@numbers
def test_random_play_ends_with_payouts_that_add_up(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    events = [event for step in islice(play_at_random(table, chance), 200_000) for event in step.events]
    assert table.closed
    assert min(table.result.places) == 1
    for made in (event for event in events if isinstance(event, PayoutMade)):
        assert made.amount == sum(line.amount for line in made.lines)
        assert all(line.rules and set(line.rules) <= set(clauses()) for line in made.lines)
    settled = [event.payouts for event in events if isinstance(event, HandSettled)]
    for seats in table.seated.sides:
        assert all(len({payouts[seat - 1] for seat in seats}) == 1 for payouts in settled)
    if table.game.scoring(table.options).zero_sum:
        assert sum(table.result.scores) == 0
        assert list(table.result.scores) == [sum(by_hand) for by_hand in zip(*settled, strict=True)]


@numbers
def test_the_listed_moves_and_no_others_are_accepted_and_judging_changes_nothing(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    accepted = refused = 0
    for _ in islice(play_at_random(table, chance, hands=3), 80):
        if table.closed:
            break
        hand, seats = table.hand, range(1, table.seats + 1)
        before = all_views(hand), [list(hand.legal(seat)) for seat in seats], hand.to_move
        assert is_listed(table.game.grammar.read(hand.default()), hand.legal(hand.to_move))
        for move in well_formed_moves(table, chance):
            for seat in {hand.to_move, chance.choice(seats)}:
                try:
                    events, refusal = hand.decide(seat, move), None
                except IllegalMove as error:
                    events, refusal = (), error
                assert bool(events) == is_listed(move, before[1][seat - 1], table.game.asides), (
                    seat,
                    move.text,
                    refusal,
                )
                assert events or refusal.rule in clauses()
                accepted, refused = accepted + bool(events), refused + (not events)
        assert (all_views(hand), [list(hand.legal(seat)) for seat in seats], hand.to_move) == before
    assert table.closed or (accepted and refused)


@numbers
def test_decoded_events_rebuild_the_same_table_at_every_move(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    types = {kind.type: kind for kind in (*TABLE_EVENTS, *table.game.event_types)}
    follower = Table(table.address, table.seated, table.game)
    for step in play_at_random(table, chance, hands=5):
        for event in step.events:
            follower.evolve(msgspec.json.decode(msgspec.json.encode(event), type=types[event.type]))
        assert all_views(follower.hand) == all_views(table.hand)
        assert follower.match.outcome() == table.match.outcome()
        assert (follower.to_move, follower.result) == (table.to_move, table.result)


@numbers
def test_a_table_loaded_in_mid_hand_plays_on_with_the_same_cards(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    steps = list(play_at_random(table, chance, hands=5))
    for cut in chance.sample(range(1, len(steps) + 1), min(5, len(steps))):
        loaded = Table(table.address, table.seated, table.game)
        for event in (event for step in steps[:cut] for event in step.events):
            loaded.evolve(event)
        for step in steps[cut:]:
            seat, text = step.move.split(" ", 1)
            assert loaded.move(int(seat), table.game.grammar.read(text)) == step.events


@numbers
def test_a_played_hand_written_as_a_record_is_judged_legal_with_the_same_payouts(game_id, number):
    hands = list(finished_hands(game_id, number))
    assert hands
    for record, _ in hands:
        got = verdict(record)
        assert (got.legal, got.finished, got.agrees) == (True, True, True), record
        assert verdict({**record, "moves": [*record["moves"], *record["moves"][-1:]]}).legal == (
            not record["moves"]
        )


@numbers
def test_a_hand_replays_from_its_events_alone_and_every_viewer_can_follow_it(game_id, number):
    game = find_game(game_id)
    for record, events in finished_hands(game_id, number, hands=2):
        played = Played(record)
        hand = game.hand(played.record.setup, NO_CARDS)
        for event in [None, *(event for event in events if type(event) in game.event_types)]:
            if event:
                hand.evolve(event)
            for view in all_views(hand):
                assert game.scene(view).caption
                for seen in seen_by([event] if event else [], view.seat):
                    remark = game.narrate(seen)
                    assert remark.text
                    assert set(remark.rules) <= set(clauses())
        assert [made.amount for made in hand.payouts()] == record["payouts"]
        assert hand.account() == played.hand.account()
        assert {rule for remark in hand.account().workings for rule in remark.rules} <= set(clauses())


@numbers
def test_a_view_holds_only_cards_that_the_viewer_was_shown_and_each_once(game_id, number):
    game = find_game(game_id)
    for record, _ in finished_hands(game_id, number, hands=2):
        played = Played({**record, "moves": []})
        supply = Counter(game.pack(played.hand.options))
        for move in [*record["moves"], None]:
            for view in all_views(played.hand):
                shown = Counter(cards_in(view, game))
                assert set(shown) <= played.cards_seen_by(view.seat)
                assert Counter(cards_in(game.scene(view), game)) == shown
                assert not supply or not shown - supply
            if move:
                played.then(move)


def test_a_view_is_the_same_whatever_the_cards_hidden_from_it(game_id):
    game, compared = find_game(game_id), 0
    for number in range(40):
        chance = Random(number)
        for record, _ in finished_hands(game_id, number, hands=2):
            record = {**record, "moves": record["moves"][: chance.randint(0, len(record["moves"]))]}
            played = Played(record)
            viewer = chance.randint(PUBLIC, played.hand.seats)
            try:
                other = Played({**record, "deal": _hidden_cards_swapped(record, played, viewer, chance)})
            except (IllegalMove, InvalidRecord):
                continue
            # A swap can change what the rules make public, such as a meld. Then the two hands are not twins.
            if other.record.deal.piles == played.record.deal.piles:
                continue
            if seen_by(other.events, viewer) == seen_by(played.events, viewer):
                compared += 1
                assert other.hand.view(viewer) == played.hand.view(viewer)
                assert viewer == PUBLIC or list(other.hand.legal(viewer)) == list(played.hand.legal(viewer))
    assert compared >= 5, f"{game.id} shows so much that no two deals look alike"


def _hidden_cards_swapped(record, played, viewer, chance):
    deal = {name: list(cards) for name, cards in record["deal"].items()}
    seen = played.cards_seen_by(viewer)
    hidden = [(cards, i) for cards in deal.values() for i, card in enumerate(cards) if card not in seen]
    if len(hidden) >= 2:
        (first, i), (second, j) = chance.sample(hidden, 2)
        first[i], second[j] = second[j], first[i]
    return deal


@numbers
def test_the_basic_bot_makes_only_legal_moves_to_the_end_of_a_match(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    table.start()
    for _ in range(200_000):
        if (seat := table.to_move) is None:
            break
        text = table.game.basic(table.hand.view(seat), table.hand.legal(seat), table.options, chance)
        table.move(seat, table.game.grammar.read(text))
    assert table.closed


def test_the_game_describes_itself(game_id):
    game = find_game(game_id)
    assert game.id == game_id
    assert all(option.about for option in game.option_help())
    assert all("." in kind.type for kind in game.event_types)
    for seats in game.seat_counts:
        options = game.table_options(game.playoff, seats)
        assert game.table_options(msgspec.json.decode(msgspec.json.encode(options)), seats) == options
        assert game.lone_hand(options, seats, dealer=1).seats == seats
