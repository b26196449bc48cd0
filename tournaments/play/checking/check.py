"""Giving a bot each kind of turn, and summing up how it did."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from ....domain.engine.game import AnyGame
from ....domain.errors import BadInput, StoreError, listed
from ....domain.language import ENGLISH, speaking
from ....infra.files.text import written_whole
from ....infra.processes.transcript import Transcript, open_transcript
from ....infra.store.access import Program
from ...commands.playable import check_given
from ...settings import merged, resolve, today
from ...streams import bug_in
from ..bots import BotFunction
from ..simulation import usual_seats
from .conversation import Conversation, Habits
from .mistakes import HARMLESS, TIME_OUTS, Mistake
from .turns import EXAMPLES, Kind, Lead, Tables, find_turns

TURNS_FROM_THE_DEAL = 200
"""The first conversation is a whole match, unless that takes more of the bot's turns than this."""
TURNS_AFTER_A_LEAD = 10
LEISURE_SECONDS = 10.0
"""After this long, a slow bot is given only one turn of each kind that it has not had."""
MOST_TIME_OUTS = 3


class KindTried(Struct, frozen=True):
    turn: str
    """What was on offer."""
    tries: int
    wrong: int
    median_ms: float | None
    slowest_ms: float | None


class BotCheck(Struct, frozen=True):
    game: str
    seats: int
    seed: str
    ok: bool
    kinds: tuple[KindTried, ...]
    never_offered: tuple[str, ...]
    """The game's verbs that no turn was found to offer, at this size of table and under these options."""
    mistakes: tuple[Mistake, ...]
    warnings: tuple[Mistake, ...]
    """Mistakes that come after the last move, and so cost nothing at a table."""
    starts: int
    start_median_ms: float | None
    """The time until a program read its first line."""
    start_slowest_ms: float | None


def check_bot(
    game: AnyGame,
    bot: Program | BotFunction,
    given: Mapping[str, object],
    seats: int | None,
    seed: str,
    report: Callable[[int], None],
    transcript: Path | None,
) -> BotCheck:
    """`given` has the game's options, and perhaps `move_seconds`."""
    tables = _tables(game, given, seats, seed)
    programs = [bot] if isinstance(bot, Program) else []
    keeping = open_transcript(transcript, programs, go_on=False) if transcript else nullcontext()
    with keeping as kept, speaking(ENGLISH):
        try:
            checking = _Checking(bot, tables, report, kept)
            checking.try_every_kind()
        except (StoreError, OSError):
            raise
        except Exception as error:
            # The bot's mistakes have all been caught, so even a refusal is a bug.
            raise bug_in(game.id, error) from error
    return checking.summary()


def with_examples_saved(found: BotCheck, folder: Path) -> BotCheck:
    """Write each mistake's input to a file, and return the check with those files named."""

    def saved(mistake: Mistake) -> Mistake:
        if not mistake.sent:
            return mistake
        path = folder / f"{mistake.label}.jsonl"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"The folder {folder} cannot be made: {error.strerror}.") from None
        with written_whole(path, replace=True, private=False) as file:
            file.writelines(f"{line}\n".encode() for line in mistake.sent)
        return replace(mistake, file=str(path))

    return replace(
        found, mistakes=tuple(map(saved, found.mistakes)), warnings=tuple(map(saved, found.warnings))
    )


def _tables(game: AnyGame, given: Mapping[str, object], seats: int | None, seed: str) -> Tables:
    check_given({"seed": seed, "options": given})
    options = merged({}, given)
    clock = {"move_seconds": options.pop("move_seconds")} if "move_seconds" in options else {}
    # An option may be named as for `new --set`, or alone.
    options = options.pop("options", {}) | options
    seats = usual_seats(game, options) if seats is None else seats
    if seats not in game.seat_counts:
        raise BadInput(f"{game.title} seats {listed(game.seat_counts, 'or')}, not {seats}.")
    move_seconds = resolve({"game": game.id, "date": today(), **clock}).move_seconds if clock else None
    return Tables(game, game.table_options(options, seats), seats, seed, move_seconds)


class _Checking:
    def __init__(
        self,
        bot: Program | BotFunction,
        tables: Tables,
        report: Callable[[int], None],
        kept: Transcript | None,
    ) -> None:
        self.bot, self.tables, self.report, self.kept = bot, tables, report, kept
        self.leads = find_turns(tables)
        self.habits = Habits()
        self.conversations = 0
        self.seconds: dict[Kind, list[float]] = defaultdict(list)
        self.wrong = Counter[Kind]()
        self.start_seconds: list[float] = []
        self.mistakes: dict[str, Mistake] = {}
        self.leisure_ends = time.monotonic() + LEISURE_SECONDS

    def try_every_kind(self) -> None:
        greeting = self._conversation(Lead(1))
        greeting.greet()
        self._add(greeting)
        self._play(Lead(1), TURNS_FROM_THE_DEAL)
        for example in range(EXAMPLES):
            for kind, leads in self.leads.items():
                worth_the_time = not example or time.monotonic() < self.leisure_ends
                if len(self.seconds[kind]) <= example < len(leads) and worth_the_time:
                    self._play(leads[example], TURNS_AFTER_A_LEAD)

    def _hopeless(self) -> bool:
        """Whether more conversations would only be more waiting."""
        times = {mistake.name: mistake.times for mistake in self.mistakes.values()}
        time_outs = sum(times.get(name, 0) for name in TIME_OUTS)
        never_answered = self.habits.first_move_seconds is None
        return "cannot-start" in times or time_outs >= (1 if never_answered else MOST_TIME_OUTS)

    def _conversation(self, lead: Lead) -> Conversation:
        self.conversations += 1
        return Conversation(self.bot, self.tables, lead, self.conversations, self.habits, self.kept)

    def _play(self, lead: Lead, turns: int) -> None:
        if not self._hopeless():
            conversation = self._conversation(lead)
            conversation.play(turns, self.leisure_ends)
            self._add(conversation)

    def _add(self, conversation: Conversation) -> None:
        for kind, seconds in conversation.tries:
            self.seconds[kind].append(seconds)
        if conversation.went_wrong:
            self.wrong[conversation.tries[-1].kind] += 1
        if conversation.start_seconds is not None:
            self.start_seconds.append(conversation.start_seconds)
        for mistake in conversation.mistakes:
            first = self.mistakes.get(mistake.label)
            self.mistakes[mistake.label] = replace(first, times=first.times + 1) if first else mistake
        self.report(sum(map(len, self.seconds.values())))

    def summary(self) -> BotCheck:
        # The bot's own play may have led to a kind that the search missed.
        kinds = sorted({*self.leads, *self.seconds}, key=lambda kind: (kind.banker, kind.offers))
        offered = {verb for kind in kinds for verb in kind.verbs}
        mistakes = tuple(mistake for mistake in self.mistakes.values() if mistake.name not in HARMLESS)
        start_median, start_slowest = _milliseconds(self.start_seconds)
        return BotCheck(
            game=self.tables.game.id,
            seats=self.tables.seats,
            seed=self.tables.seed,
            ok=not mistakes,
            kinds=tuple(map(self._tried, kinds)),
            never_offered=tuple(verb for verb in self.tables.game.grammar.verbs if verb not in offered),
            mistakes=mistakes,
            warnings=tuple(mistake for mistake in self.mistakes.values() if mistake.name in HARMLESS),
            starts=len(self.start_seconds),
            start_median_ms=start_median,
            start_slowest_ms=start_slowest,
        )

    def _tried(self, kind: Kind) -> KindTried:
        seconds = self.seconds[kind]
        return KindTried(str(kind), len(seconds), self.wrong[kind], *_milliseconds(seconds))


def _milliseconds(seconds: list[float]) -> tuple[float | None, float | None]:
    """Return the median and the longest."""
    return (round(1000 * median(seconds), 2), round(1000 * max(seconds), 2)) if seconds else (None, None)
