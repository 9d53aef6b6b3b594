"""What earlier runs found, kept on disk. Whatever is wrong with it costs time, never a verdict.

A file is named for a fingerprint, and gains a line for each piece of work that is done. A line
starts with a checksum of that name and of the rest of the line, and is ignored if that is wrong.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

FOLDER = Path(".rulespec_cache")
MOST_FILES = 2_000
"""Past this, the files that were written longest ago are removed."""


class Cache:
    """Without a folder, it lasts as long as the object."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._entries: dict[str, list[Any]] = {}
        self._is_prepared = False

    def read(self, key: str) -> list[Any]:
        if key not in self._entries:
            self._entries[key] = []
            with suppress(OSError):
                file = self._folder and self._folder / key
                for line in file.read_bytes().splitlines() if file and file.is_file() else ():
                    checksum, _, text = line.partition(b" ")
                    if checksum == _checksum(key, text):
                        self._entries[key].append(json.loads(text))
        return self._entries[key]

    def add(self, key: str, entry: Any) -> None:
        text = json.dumps(entry).encode()
        if (entry := json.loads(text)) in self.read(key):
            return
        self._entries[key].append(entry)
        if self._folder:
            with suppress(OSError):
                self._prepare(self._folder)
                # The line break in front ends a line that another run left unfinished.
                with (self._folder / key).open("ab", buffering=0) as file:
                    file.write(b"\n%s %s" % (_checksum(key, text), text))

    def _prepare(self, folder: Path) -> None:
        if not self._is_prepared:
            self._is_prepared = True
            folder.mkdir(exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
            files = sorted(folder.glob("[0-9a-f]" * 64), key=lambda file: -file.stat().st_mtime)
            for file in files[MOST_FILES:]:
                file.unlink()


def _checksum(key: str, text: bytes) -> bytes:
    return sha256(key.encode() + text).hexdigest().encode()
