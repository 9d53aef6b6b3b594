"""The suite as a directory that needs no Python."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from rulespec.files import new_directory, write_text
from rulespec.porting.codec.game_codec import FORMAT, Codec
from rulespec.porting.coverage.page import page
from rulespec.porting.coverage.table import Coverage
from rulespec.porting.vectors.references import indented, references
from rulespec.porting.vectors.vector import Vector

_HERE = Path(__file__).parent
_README = """\
# rulespec test vectors, format {format}

To test a port, with Node 18.3 or later and nothing to install:

    node run.mjs -- COMMAND THAT STARTS YOUR PORT

- `GAME/OPERATION.jsonl`: one vector a line. Give `request` to your port and compare its answer
  with `expect`. Of the rules in `refused`, a port may cite any.
- `GAME/unordered.json`: the lists whose order means nothing. In a path, `[]` is every item.
- `GAME/moves.json`: each move of the vectors as an object, by its notation.
- `GAME/spellings.json`, if there is one: the parts of each value that is written as one word.
- `GAME/rules.json`: the wording of each rule that a vector names.
- `GAME/schemas/` and `GAME/types.d.ts`: JSON Schemas and TypeScript types.
- `GAME/outcomes.json`: by a `play` vector's id, the `outcome` that a port may add to its answer.
- `GAME/game.json`: what `run.mjs` needs to tell which vectors are beyond a port.
- `manifest.json`: the files of vectors, and how many each holds.
- `LICENSE`: the terms on which you may copy and ship these files. Keep it with them.

The porting guide in rulespec's documentation describes every key.
{notices}"""


def write_suite(
    vectors: list[Vector], path: Path, overwrite: bool = False, tables: Iterable[Coverage] = ()
) -> list[str]:
    """Write the directory, whole or not at all. Returns the notices that its user should see."""
    files: dict[str, list[Vector]] = defaultdict(list)
    codecs: dict[str, Codec] = {}
    notices: dict[str, None] = {}
    for vector in vectors:
        question, game = vector.question, vector.question.codec.game
        files[f"{game.name}/{question.op}.jsonl"].append(vector)
        codecs[game.name] = question.codec
        if notice := question.notice:
            notices[notice] = None
    with new_directory(path, overwrite) as draft:
        for name, held in files.items():
            write_text(draft / name, "".join(f"{vector.line()}\n" for vector in held))
        counts = {name: len(held) for name, held in files.items()}
        manifest = {"format": FORMAT, "notices": [*notices], "files": counts}
        for folder, codec in codecs.items():
            manifest |= codec.stamp()
            own = [each for each in vectors if each.question.codec.game.name == folder]
            for name, text in references(codec, own):
                write_text(draft / folder / name, text)
        for table in tables:
            write_text(draft / table.game.name / "coverage.html", page(table, [*notices]))
        write_text(draft / "manifest.json", indented(manifest))
        told = "".join(f"\n{notice}\n" for notice in notices)
        write_text(draft / "README.md", _README.format(format=FORMAT, notices=told))
        for source in (_HERE / "LICENSE", *_HERE.glob("runner/*.mjs")):
            write_text(draft / source.name, source.read_text("utf-8"))
    return list(notices)
