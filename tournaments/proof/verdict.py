"""What `verify` answers, and the hash that somebody may have kept to hold a log against."""

import datetime
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.errors import BadInput
from .links import Failure
from .receipts import KeySource, ReceiptCheck
from .seen_file import SeenVerdict


class Change(Struct, frozen=True):
    """Something done after a kept hash that changed what was recorded before it."""

    kind: str
    address: str
    """The tournament, table or hand that was changed."""
    what: str
    before: str
    after: str
    who: str
    when: datetime.datetime
    why: str | None
    """None if the command took no reason."""
    stream: str
    n: int
    """With `stream`, the event that made the change."""


class Signed(Struct, frozen=True):
    """What the receipt in a proof says, and who is taken to have said it."""

    result: str
    verifier: str
    key_from: KeySource


class Verification(Struct, frozen=True, omit_defaults=True):
    ok: bool
    intact: bool
    """The numbers, hashes and shuffles hold, whether or not the play was right."""
    events: int
    hands: int
    head: str | None
    """The tournament's last hash, if one tournament was checked."""
    heads: dict[str, str] = {}
    address: str | None = None
    """With `n` and `cause`, the first bad event."""
    n: int | None = None
    cause: str | None = None
    notes: tuple[str, ...] = ()
    table: str | None = None
    """The address of a table or a round, if no other was checked."""
    signed: Signed | None = None
    receipt: ReceiptCheck | None = None
    seen: SeenVerdict | None = None
    since: tuple[Change, ...] | None = None
    """What has changed since the kept hash. None if no hash was kept."""

    def failing(self, failure: Failure, intact: bool) -> "Verification":
        return replace(
            self, ok=False, intact=intact, address=failure.stream, n=failure.n, cause=failure.cause
        )

    def failing_if_changed(self) -> "Verification":
        if not (self.ok and self.since):
            return self
        first = self.since[0]
        cause = "something recorded before the kept hash has changed since"
        return self.failing(Failure(first.stream, first.n, cause, intact=True), intact=True)


def require_something_kept(head: object, receipt: object) -> None:
    if head is None and receipt is None:
        raise BadInput("--unchanged needs something to compare with: give --head HASH or --receipt FILE.")


def read_head(text: str) -> str:
    head = text.strip().lower()
    if not (16 <= len(head) <= 64 and set(head) <= set("0123456789abcdef")):
        raise BadInput("A head is 16 to 64 hexadecimal digits, as the standings show it.")
    return head


def combined(found: Sequence[Verification], kept: str | None, found_kept: bool) -> Verification:
    """Return one verdict for several tournaments. It fails too if the `kept` hash was not found."""
    heads = {cup: head for each in found for cup, head in each.heads.items()}
    whole = Verification(
        ok=all(each.ok for each in found),
        intact=all(each.intact for each in found),
        events=sum(each.events for each in found),
        hands=sum(each.hands for each in found),
        head=found[0].head if len(found) == 1 else None,
        heads=heads,
        notes=tuple(note for each in found for note in each.notes),
        since=tuple(change for each in found for change in each.since or ()) if kept else None,
    )
    if bad := next((each for each in found if not each.ok), None):
        return replace(whole, address=bad.address, n=bad.n, cause=bad.cause)
    if kept and not found_kept:
        cause = f"the kept hash {kept[:16]} is not in the log: it was rewritten, or cut short, since then"
        return replace(whole, ok=False, intact=False, address=", ".join(heads), n=0, cause=cause)
    return whole
