"""Reading and writing users' files."""

from pathlib import Path

from rulespec.core.errors import InvalidInput


def read_text(path: str | Path) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InvalidInput(f"cannot be read: {error}") from None


def write_text(path: str | Path, text: str, *, overwrite: bool = False) -> None:
    try:
        with open(path, "w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be written: {error.strerror}") from None
