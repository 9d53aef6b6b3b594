"""Reading files as people save them, and writing files whole or not at all."""

from rulespec.files.json_text import parse_json
from rulespec.files.reading import decoded, in_file, read_lines, read_text
from rulespec.files.writing import new_directory, new_file, refuse_overwrite, write_text

__all__ = [
    "decoded",
    "in_file",
    "new_directory",
    "new_file",
    "parse_json",
    "read_lines",
    "read_text",
    "refuse_overwrite",
    "write_text",
]
