"""Write `book/words/prepared.json` for each built-in game. Building the wheel runs this."""

from pathlib import Path

from rulespec.files import write_text
from rulespec.games import game_names
from rulespec.rulebook.lookup import prepared

if __name__ == "__main__":
    for game in game_names():
        path = prepared.path(game)
        if path.resolve().is_relative_to(Path(__file__).resolve().parents[1] / "rulespec"):
            write_text(path, prepared.file_text(game), overwrite=True)
            print(f"wrote {path}")
