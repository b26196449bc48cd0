"""The commands of the command line. Each parses its arguments, calls the API, and prints."""

from importlib import import_module

from ..session import REGISTERED, Command

_IN_MODULE = {
    "analysis": "analyse",
    "apart": "keep-apart",
    "checking": "check-bot",
    "comparing": "compare",
    "desk": "pair withdraw remove swap reseat unseat penalty playoff reserve rename fix-table",
    "tools": "demo games rules simulate",
    "playing": "play view move serve token",
    "desk_page": "desk",
    "disputes": "dispute disputes ruling",
    "door": "check-in pay category cash",
    "duels": "duel worst-deals",
    "entering": "enter entrants",
    "finding": "hands",
    "history": "events replay audit",
    "online": "sign-up pause resume resign leave come-back",
    "people": "leaderboard season player",
    "proof": "referee export import rebuild backup",
    "reading": "list status tables standings",
    "receipts": "key receipt",
    "recording": "record take-back",
    "results": "result",
    "running": "new set run finish abandon",
    "score_reports": "report confirm card-link",
    "second_chances": "rebuy wild-card reinstate",
    "verifying": "verify",
}

COMMANDS = {name: module for module, names in _IN_MODULE.items() for name in names.split()}
"""Each command's module, so that running one loads no other. Within a section, --help keeps this order."""


def command_named(name: str) -> Command:
    import_module(f".{COMMANDS[name]}", __name__)
    return REGISTERED[name]
