"""Rewrite each game's book/words/prepared.json. Run it after changing a word list."""

from rulespec.games import game_names
from rulespec.rulebook.lookup import prepared

if __name__ == "__main__":
    for game in game_names():
        path = prepared.path(game)
        if path.parent.exists():
            path.write_text(prepared.file_text(game), encoding="utf-8", newline="\n")
            print(f"wrote {path}")
