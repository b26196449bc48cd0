"""An outside bot for any game. It makes a plain legal move if it has one, and otherwise the default.

Enter it with: croupier enter cup Robin --bot "cmd:python examples/bot.py"
"""

import json
import sys

SHY = ("concede", "fold", "surrender", "signal")

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        plain = [move for move in message["legal"] if isinstance(move, str) and not move.startswith(SHY)]
        print(json.dumps({"move": plain[0] if plain else message["default"]}), flush=True)
