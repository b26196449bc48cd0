"""The part of a club that enters people and seats them, for a terminal that has no need of the whole."""

from .directing import Directing
from .door import Door
from .entering import Entering
from .entrants import Entrants
from .front_desk import FrontDesk


class Office(Directing, Entering, Entrants, Door, FrontDesk):
    """The front desk, with the commands that change who plays and where. Not a public interface."""
