"""Rows that are read at once pass only if each is just what `Chain` would have written."""

import pytest
from msgspec.structs import replace

from croupier.domain.table.events import TimeCalled
from croupier.infra.store.codec import NO_HASH, Body, Row, encode, sealed
from croupier.infra.store.plain_rows import PlainRows

EVENTS = [TimeCalled(1), TimeCalled(2), TimeCalled(3)]
BODIES = [
    encode(Body(at=10, move="1 pass", data=EVENTS[0])),
    encode(Body(at=10, data=EVENTS[1])),
    encode(Body(at=11, data=EVENTS[2])),
]


def chained(bodies=BODIES, topic=TimeCalled.type):
    rows, hash_ = [], NO_HASH
    for n, body in enumerate(bodies, start=1):
        hash_, state = sealed(hash_, "r1/t1", n, topic, body)
        rows.append(Row("cup/r1/t1", n, topic, state))
    return rows


def passes(rows, address="r1/t1", hash_=NO_HASH, at=10):
    try:
        plain = PlainRows(rows)
        return plain.follow(address, 0, hash_, at) and plain.hold(EVENTS)
    except ValueError:
        return False


def test_honest_rows_pass_only_in_their_own_place():
    assert passes(chained())
    assert PlainRows(chained()).moves == ["1 pass", None, None]
    assert not passes(chained(), address="r1/t2")
    assert not passes(chained(), hash_="1" * 64)
    assert not passes(chained(), at=11)


@pytest.mark.parametrize(
    ("honest", "forged"),
    [
        (b'"at":10', b'"at":9'),
        (b'"at":10', b'"at": 10'),
        (b'"at":10', b'"at":10,"by":"Ann"'),
        (b'"at":10', b'"at":10,"how":"timeout"'),
        (b'"at":10', b'"at":99,"at":10'),
        (b":2}", b":4}"),
    ],
)
def test_a_changed_body_fails_though_its_hashes_are_mended(honest, forged):
    assert not passes(chained([BODIES[0], BODIES[1].replace(honest, forged), BODIES[2]]))


def test_a_wrong_number_type_or_hash_fails():
    first, second, third = chained()
    assert not passes([first, second, replace(third, originator_version=4)])
    assert not passes(chained(topic="clock-stopped"))
    assert not passes([first, second, replace(third, state=third.state.replace(b'"at":11', b'"at":12'))])


def test_a_row_cannot_hold_its_neighbours_line():
    first, second, third = chained()
    assert not passes([first, replace(second, state=second.state + b"\n" + third.state)])
    assert not passes([first, replace(second, state=second.state + third.state), replace(third, state=b"")])
