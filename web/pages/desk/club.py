"""What belongs to the club and to no one event: its directors and its key."""

from ....api.backstage import Backstage
from ....domain.errors import StoreError
from .asked import Asked, Values


def directors_and_key(club: Backstage, asked: Asked) -> Values:
    try:
        key, trouble = club.key(), None
    except StoreError as error:
        key, trouble = None, str(error)
    return {"directors": club.directors(), "key": key, "key_trouble": trouble}
