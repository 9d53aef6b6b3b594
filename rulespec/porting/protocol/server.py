"""The reference, speaking the protocol. Whatever a line holds, it gets one line in reply."""

from typing import Any, BinaryIO

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import plain_spaces
from rulespec.files import parse_json
from rulespec.files.reading import decoded
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import expect_format
from rulespec.porting.protocol.abilities import everything
from rulespec.porting.protocol.messages import read_question, write_values
from rulespec.porting.protocol.structured import with_moves

MOST_BYTES = 1_000_000
"""In one request."""


def serve(
    requests: BinaryIO, replies: BinaryIO, edition: Any = None, structured: bool = False
) -> None:
    while line := requests.readline(MOST_BYTES + 1):
        if len(line) > MOST_BYTES:
            while line and not line.endswith(b"\n"):
                line = requests.readline(MOST_BYTES)
            answer = {"id": None, "error": f"the line is over the limit of {MOST_BYTES:,} bytes"}
        elif plain_spaces(text := decoded(line)).strip():
            answer = reply(text, edition, structured)
        else:
            continue
        replies.write(json_values.compact(answer).encode() + b"\n")
        replies.flush()


def reply(line: str, edition: Any = None, structured: bool = False) -> dict[str, Any]:
    id = None
    try:
        request = parse_json(line)
        if type(request) is dict:
            id = request.get("id")
        return {"id": id, **respond(request, edition, structured)}
    except RulespecError as error:
        return {"id": id, "error": str(error)}
    except Exception as error:  # A fault of ours must not end a session that others rely on.
        return {"id": id, "error": f"a fault in rulespec: {error!r}"}


def respond(request: Any, edition: Any = None, structured: bool = False) -> dict[str, Any]:
    expect_format(request)
    if type(request) is not dict:
        raise InvalidInput('a request is an object, such as {"id": 1, "op": "hello"}')
    if str(request.get("op")).lower() == "hello":
        hello = everything()
        for ability in hello["games"].values() if structured else ():
            ability["moves"] = "structured"
        return hello
    question = read_question(request, edition)
    answer = write_values(question.codec, question.answer())
    return with_moves(answer, question.codec.structured) if structured else answer
