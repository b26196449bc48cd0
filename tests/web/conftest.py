import pytest

from support.seats import venue_in
from support.serving import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_venue(tmp_path_factory):
    with venue_in(tmp_path_factory.mktemp("venue")) as opened:
        yield opened


@pytest.fixture
def venue(shared_venue):
    shared_venue.errors.clear()
    yield shared_venue
    shared_venue.close_windows()
    assert shared_venue.errors == []
