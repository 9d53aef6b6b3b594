"""The reference with edits to its source, as a port. Usage: [FILE OLD NEW]..."""

import json
import linecache
import sys
from importlib.machinery import SourceFileLoader

EDITS = list(zip(sys.argv[1::3], sys.argv[2::3], sys.argv[3::3]))
plain_code = SourceFileLoader.get_code


def edited_code(loader, name):
    edits = [(old, new) for file, old, new in EDITS if loader.path.endswith(f"rulespec/{file}")]
    if not edits:
        return plain_code(loader, name)
    source = loader.get_source(name)
    for old, new in edits:
        assert source.count(old) == 1, f"{old!r} occurs {source.count(old)} times in {name}"
        source = source.replace(old, new)
    # Listing moves reads the rules' source.
    linecache.cache[loader.path] = len(source), None, source.splitlines(True), loader.path
    return compile(source, loader.path, "exec")


def main():
    SourceFileLoader.get_code = edited_code
    from rulespec.porting.protocol.abilities import everything
    from rulespec.porting.protocol.messages import read_question, write_values

    for request in map(json.loads, sys.stdin):
        if request["op"] == "hello":
            answer = everything()
        else:
            try:
                question = read_question(request, check=False)
                answer = write_values(question.codec, question.answer())
            except Exception as error:
                answer = {"error": repr(error)}
        print(json.dumps({"id": request["id"], **answer}), flush=True)


main()
