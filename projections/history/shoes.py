"""What the players at a table know of a shoe that lasts for several hands."""

from collections import Counter
from itertools import chain

from ...domain.engine.cards import Card, Cards
from ...domain.engine.events import PUBLIC
from ...tournaments.analysis.playouts.knowledge import texts_in
from .account import HandAccount, TableAccount


def shown_earlier(account: TableAccount, hand: HandAccount) -> Cards:
    """Return the cards that everybody saw leave this hand's shoe before it, and that did not go back."""
    # A pack that is kept among the players is gathered up again, and one of real cards is not ours to count.
    if not account.game.against_house or hand.started.paper or not account.seated.pack:
        return ()
    shown = Counter[Card]()
    for earlier in account.hands:
        if earlier.number < hand.number and earlier.started.shoe == hand.started.shoe:
            dealt = Counter(chain.from_iterable(earlier.state.dealt().values()))
            shown += dealt & Counter(texts_in(earlier.state.view(PUBLIC)))
    return tuple(shown.elements())
