"""What every game must do, as a class of tests to inherit."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any
from unittest import SkipTest

import msgspec

from ..domain.engine.deal import NO_CARDS
from ..domain.engine.dealt import CARD_EVENTS
from ..domain.engine.events import AUDITOR, PUBLIC, PayoutMade, Seat
from ..domain.engine.facts import fits
from ..domain.engine.game import AnyGame, AnyHand
from ..domain.engine.inspection import first_flaw
from ..domain.engine.moves import Legal, Move, is_listed
from ..domain.engine.referee import judge
from ..domain.errors import IllegalMove, InvalidRecord
from ..domain.table.events import TABLE_EVENTS, HandSettled
from ..domain.table.table import Table
from ..infra.plugins import find_game
from ..infra.rule_sheets import clauses_of, rule_sheet_of
from .guesses import well_formed_moves, with_hidden_cards_changed
from .playing import Played, cards_in, read, require, seen_by
from .tables import (
    MOST_MOVES,
    as_json,
    finished_hands,
    hand_at,
    play_at_random,
    random_table,
    require_scores_in_bounds,
)
from .watchdog import watched


def _at_random_tables(check: Callable[[AnyGame, Random], None]) -> Callable[["Conformance"], None]:
    """Make a test that runs the check once for each seed."""

    def test(suite: "Conformance") -> None:
        game = suite.game_under_test()
        for seed in range(suite.tables):
            try:
                check(game, Random(seed))
            except Exception as error:
                error.add_note(
                    f"This was at random table {seed} of {game.id}, which is the same in every run."
                )
                raise

    return test


def _views(hand: AnyHand) -> list[Any]:
    return [hand.view(viewer) for viewer in (AUDITOR, PUBLIC, *range(1, hand.seats + 1))]


def _all_that_shows(hand: AnyHand) -> object:
    return _views(hand), [list(hand.legal(seat)) for seat in range(1, hand.seats + 1)], hand.to_move


def _require_clauses(game: AnyGame, cited: Iterable[str]) -> None:
    unknown = sorted(set(cited) - clauses_of(game).keys())
    require(not unknown, f"the game cites {', '.join(unknown)}, which its rule sheet does not have")


def _payouts_add_up(game: AnyGame, chance: Random) -> None:
    table = random_table(game, chance)
    events = [event for step in play_at_random(table, chance) for event in step.events]
    if table.result is None:
        raise AssertionError("nobody is to move, but the match has not ended")
    require(min(table.result.places) == 1, f"nobody came first: {table.result}")
    payouts = [event for event in events if isinstance(event, PayoutMade)]
    for made in payouts:
        require(made.amount == sum(line.amount for line in made.lines), f"{made} is not the sum of its lines")
        require(all(line.rules for line in made.lines), f"a line of {made} cites no clause")
    _require_clauses(game, (rule for made in payouts for line in made.lines for rule in line.rules))
    settled = [event.payouts for event in events if isinstance(event, HandSettled)]
    in_order = [made.seat for made in payouts] == list(range(1, table.seats + 1)) * len(settled)
    require(in_order, "payouts must give one payout for each seat, in seat order")
    for side in table.seated.sides:
        for paid in settled:
            require(len({paid[seat - 1] for seat in side}) == 1, f"partners are paid differently: {paid}")
    require_scores_in_bounds(table)
    if game.scoring(table.options).zero_sum:
        scores = list(table.result.scores or ())
        totals = [sum(paid[side[0] - 1] for paid in settled) for side in table.seated.sides]
        require(sum(scores) == 0, f"the game is zero-sum, but a match ended with the scores {scores}")
        require(scores == totals, f"the scores are {scores}, but the payouts add up to {totals}")


def _is_allowed(game: AnyGame, move: Move, legal: Legal) -> bool:
    if move.verb in game.asides:
        return any(isinstance(choice, str) and choice.split()[0] == move.verb for choice in legal)
    return is_listed(move, legal)


def _try_move(game: AnyGame, hand: AnyHand, seat: Seat, move: Move, cited: set[str]) -> None:
    """Fail unless `decide` and `legal` agree about the move. A refusal's clause is added to `cited`."""
    is_allowed = _is_allowed(game, move, hand.legal(seat))
    try:
        events = hand.decide(seat, move)
    except IllegalMove as refusal:
        require(not is_allowed, f'legal lists "{move.text}" for seat {seat}, but decide says: {refusal}')
        cited.add(refusal.rule)
    else:
        require(is_allowed, f'decide accepts "{move.text}" from seat {seat}, but legal does not list it')
        require(events, f'decide returns no event for "{move.text}"')


def _legal_agrees_with_decide(game: AnyGame, chance: Random) -> None:
    table, cited = random_table(game, chance), set[str]()
    for _ in islice(play_at_random(table, chance, hands=3), 80):
        if (on_clock := table.to_move) is None:
            break
        hand = hand_at(table)
        before, default = _all_that_shows(hand), game.grammar.read(hand.default())
        require(is_listed(default, hand.legal(on_clock)), f'the default move, "{default.text}", is not legal')
        for move in well_formed_moves(game, hand, chance):
            for seat in {on_clock, chance.randint(1, table.seats)}:
                _try_move(game, hand, seat, move, cited)
        require(_all_that_shows(hand) == before, "decide or legal changed the hand; only evolve may")
    _require_clauses(game, cited)


def _stored_events_rebuild_the_table(game: AnyGame, chance: Random) -> None:
    table = random_table(game, chance)
    known = {*TABLE_EVENTS, *CARD_EVENTS, *game.event_types}
    follower = Table(table.address, table.seated, game)
    for step in play_at_random(table, chance, hands=5):
        for event in step.events:
            require(type(event) in known, f"{type(event).__name__} is missing from the game's event_types")
            follower.evolve(msgspec.json.decode(msgspec.json.encode(event), type=type(event)))
        rebuilt, live = (
            (_all_that_shows(hand_at(each)), each.match.outcome(), each.result) for each in (follower, table)
        )
        require(rebuilt == live, f"after {step.move or 'the deal'}, the events rebuild a different table")


def _a_loaded_table_plays_on(game: AnyGame, chance: Random) -> None:
    table = random_table(game, chance)
    steps = list(play_at_random(table, chance, hands=5))
    for cut in chance.sample(range(1, len(steps) + 1), min(5, len(steps))):
        loaded = Table(table.address, table.seated, game)
        for event in (event for step in steps[:cut] for event in step.events):
            loaded.evolve(event)
        for step in steps[cut:]:
            seat, text = str(step.move).split(" ", 1)
            again = loaded.move(int(seat), game.grammar.read(text))
            require(again == step.events, f"{step.move} gave {step.events}, but when repeated gave {again}")


def _the_referee_agrees(game: AnyGame, chance: Random) -> None:
    records = [record for record, _ in finished_hands(game, chance, hands=4)]
    require(records, "every hand is void")
    for record in records:
        verdict = judge(read(record, game))
        require(verdict.finished and verdict.agrees, f"{record} was played, but the referee says {verdict}")
        if moves := record["moves"]:
            longer = judge(read({**record, "moves": [*moves, moves[-1]]}, game))
            require(not longer.legal, f"{moves[-1]} is accepted again after the hand has ended")


def _every_viewer_can_follow(game: AnyGame, chance: Random) -> None:
    for record, events in finished_hands(game, chance, hands=2):
        played, cited = Played(record, game), set[str]()
        hand = game.hand(played.record.setup, NO_CARDS)
        for event in [None, *events]:
            if event:
                hand.evolve(event)
            for view in _views(hand):
                require(game.scene(view).caption, f"the scene of {view} has no caption")
                for seen in seen_by([event] if event else [], view.seat):
                    remark = game.narrate(seen)
                    require(remark.text, f"narrate has no words for {seen}")
                    cited.update(remark.rules)
        paid, account = [made.amount for made in hand.payouts()], hand.account()
        require(paid == record["payouts"], f"a hand paid {record['payouts']}, but its replay pays {paid}")
        require(account == played.hand.account(), "a hand's replay gives a different account")
        _require_clauses(game, cited.union(*(remark.rules for remark in account.workings)))


def _facts_are_as_named(game: AnyGame, chance: Random) -> None:
    named = {fact.name: fact for fact in game.facts}
    for record, events in finished_hands(game, chance, hands=4):
        dealer, seats = record["dealer"], len(record["payouts"])
        wanted = [event for event in events if isinstance(event, game.fact_events)]
        facts = game.hand_facts(wanted, dealer, seats)
        require(
            facts == game.hand_facts(events, dealer, seats),
            "hand_facts reads an event that is missing from fact_events",
        )
        require(
            facts == game.hand_facts(list(seen_by(wanted, PUBLIC)), dealer, seats),
            f"the facts {facts} tell of something that the public is not shown",
        )
        # A hand that was paid as written has no events.
        for name, value in (*facts.items(), *game.hand_facts([], dealer, seats).items()):
            require(name in named or value is None, f"hand_facts gives {name}, which is missing from facts")
            require(
                value is None or fits(named[name], value, seats, game.grammar.pack.suits),
                f"hand_facts gives {value!r} for {name}, which does not fit its kind or its words",
            )


def _views_hold_only_shown_cards(game: AnyGame, chance: Random) -> None:
    for record, _ in finished_hands(game, chance, hands=2):
        played = Played({**record, "moves": []}, game)
        supply = Counter(game.pack(played.hand.options))
        for move in [*record["moves"], None]:
            for view in _views(played.hand):
                shown = Counter(cards_in(view, game))
                leaked = sorted(shown.keys() - played.cards_seen_by(view.seat))
                require(
                    not leaked, f"the view of viewer {view.seat} leaks {leaked}, which no event showed it"
                )
                require(not supply or shown <= supply, f"a card appears twice in {view}")
                drawn = Counter(cards_in(game.scene(view), game))
                require(drawn == shown, f"the scene does not show just the cards of {view}")
            if move:
                played.then(move)


def _events_show_no_held_card(reveals: Collection[str], game: AnyGame, chance: Random) -> None:
    for record, events in finished_hands(game, chance, hands=2):
        hand = game.hand(read(record, game).setup, NO_CARDS)
        # An event may name a card that the viewer saw earlier, such as one that it has just given away.
        known = defaultdict[int, set[str]](set)
        for event in events:
            hand.evolve(event)
            on_table, *views = _views(hand)
            for view in views:
                known[view.seat].update(cards_in(view, game))
                hidden = set(cards_in(on_table, game)) - known[view.seat]
                leaked = sorted(hidden.intersection(cards_in(seen_by([event], view.seat), game)))
                require(
                    not leaked or event.type in reveals,
                    f"{event.type} leaks {leaked} to viewer {view.seat}, whose view hides them. "
                    "If the rules do show these cards for a moment, list the event's type in reveals",
                )


def _views_and_events_are_as_typed(game: AnyGame, chance: Random) -> None:
    """`games GAME --schema` is made from the types, so it is true only if they are."""
    table = random_table(game, chance)
    for step in islice(play_at_random(table, chance, hands=2), 80):
        hand = hand_at(table)
        for seat in range(1, table.seats + 1):
            for sent in (hand.view(seat), *seen_by(step.events, seat)):
                written, name = as_json(sent), type(sent).__name__
                try:
                    read_back = msgspec.json.decode(msgspec.json.encode(sent), type=type(sent))
                except msgspec.ValidationError as error:
                    raise AssertionError(f"seat {seat}'s {name} does not fit its type: {error}") from None
                require(as_json(read_back) == written, f"{sent} holds more than the type {name} declares")


def _the_bot_finishes_a_match(game: AnyGame, chance: Random) -> None:
    table = random_table(game, chance)
    table.start()
    for _ in range(MOST_MOVES):
        if (seat := table.to_move) is None:
            require_scores_in_bounds(table)
            return
        hand = hand_at(table)
        text = game.basic(hand.view(seat), hand.legal(seat), table.options, chance)
        table.move(seat, game.grammar.read(text))
    raise AssertionError(f"the basic bots have not ended a match after {MOST_MOVES} moves")


class Conformance:
    """The tests of one game. Subclass it under a name that begins with `Test`, and set `game`."""

    game: str | AnyGame
    """The id of an installed game, or the game itself."""
    cases: Path | str | None = None
    """A JSON Lines file of worked cases. Each has a `name`, a hand `record`, and what to `expect`."""
    tables = 6
    """How many random tables each test plays."""
    hides_cards = True
    """Set this to False for a game in which every dealt card is seen by everybody."""
    reveals: Collection[str] = ()
    """The types of events that rightly show a card as it goes face down, so that no view holds it."""

    def game_under_test(self) -> AnyGame:
        game = find_game(self.game) if isinstance(self.game, str) else self.game
        flaw = first_flaw(game)
        require(not flaw, f"the game {flaw}")
        return watched(game)

    test_random_play_ends_with_payouts_that_add_up = _at_random_tables(_payouts_add_up)
    test_decide_accepts_just_the_legal_moves_and_changes_nothing = _at_random_tables(
        _legal_agrees_with_decide
    )
    test_stored_events_rebuild_the_same_table = _at_random_tables(_stored_events_rebuild_the_table)
    test_a_table_loaded_in_mid_hand_plays_on_the_same = _at_random_tables(_a_loaded_table_plays_on)
    test_the_referee_agrees_with_a_played_hand = _at_random_tables(_the_referee_agrees)
    test_every_viewer_can_follow_a_replay = _at_random_tables(_every_viewer_can_follow)
    test_a_view_holds_only_cards_that_its_viewer_was_shown = _at_random_tables(_views_hold_only_shown_cards)
    test_the_facts_of_a_hand_are_public_and_as_named = _at_random_tables(_facts_are_as_named)
    test_what_a_bot_is_sent_fits_its_declared_types = _at_random_tables(_views_and_events_are_as_typed)
    test_the_basic_bot_plays_legally_to_the_end = _at_random_tables(_the_bot_finishes_a_match)

    def test_an_event_shows_no_card_that_the_view_hides(self) -> None:
        _at_random_tables(partial(_events_show_no_held_card, self.reveals))(self)

    def test_a_view_is_the_same_whatever_the_cards_hidden_from_it(self) -> None:
        if not self.hides_cards:
            raise SkipTest("the game hides no cards")
        game, compared = self.game_under_test(), 0
        for seed in range(7 * self.tables):
            chance = Random(seed)
            for record, _ in finished_hands(game, chance, hands=2):
                record["moves"] = record["moves"][: chance.randint(0, len(record["moves"]))]
                played = Played(record, game)
                viewer = chance.randint(PUBLIC, played.hand.seats)
                pack, seen = game.pack(played.hand.options), played.cards_seen_by(viewer)
                deal = with_hidden_cards_changed(played.record.piles, pack, seen, chance)
                try:
                    twin = Played({**record, "deal": deal}, game)
                except (IllegalMove, InvalidRecord):
                    continue
                # The change may alter what the rules make public, such as a meld. Then the views may differ.
                looks_alike = seen_by(twin.events, viewer) == seen_by(played.events, viewer)
                if twin.record.piles == played.record.piles or not looks_alike:
                    continue
                compared += 1
                leak = f"leaks a hidden card to viewer {viewer}: compare {record} with the deal {deal}"
                require(twin.hand.view(viewer) == played.hand.view(viewer), f"view {leak}")
                if viewer != PUBLIC:
                    require(list(twin.hand.legal(viewer)) == list(played.hand.legal(viewer)), f"legal {leak}")
        require(
            compared >= min(5, self.tables),
            "the events leak so much that no two deals look alike. "
            "If no card is secret, set hides_cards = False",
        )

    def test_the_game_describes_itself(self) -> None:
        game = self.game_under_test()
        require(rule_sheet_of(game), f"there is no {game.rule_sheet} beside the game's module")
        for option in game.option_help():
            require(option.about, f"the option {option.name} has no description")
        for seats in game.seat_counts:
            options = game.table_options(game.playoff, seats)
            require(game.table_options(as_json(options), seats) == options, f"{options} changes when stored")
            require(game.lone_hand(options, seats, dealer=1).seats == seats, "lone_hand changes the seats")

    def test_every_worked_case(self) -> None:
        if self.cases is None:
            raise SkipTest("no worked cases were given")
        game, lines = self.game_under_test(), Path(self.cases).read_text(encoding="utf-8").splitlines()
        cases = [json.loads(line) for line in lines if line.strip()]
        require(cases, f"{self.cases} holds no case")
        for case in cases:
            verdict = judge(read(case["record"], game))
            found: dict[str, object]
            if not verdict.legal:
                _require_clauses(game, [str(verdict.rule)])
                found = {"illegal": verdict.move}
            elif verdict.finished:
                found = {"payouts": list(verdict.payouts or ())}
            else:
                found = {"to_move": verdict.to_move}
            require(found == case["expect"], f"{case['name']}: expected {case['expect']}, but found {found}")
