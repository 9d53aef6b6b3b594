"""A port of the standard game, which pays no heed to the house rules in a request."""

import json
import sys

from rulespec import find_game
from rulespec.porting.protocol.server import respond

find_game(sys.argv[1])
for line in sys.stdin:
    request = json.loads(line)
    request.pop("house_rules", None)
    try:
        answer = respond(request)
    except ValueError as error:
        answer = {"error": str(error)}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
