"""TypeScript declarations for a schema's definitions.

It reads the part of JSON Schema that rulespec writes, so that no Node is needed to make them.
"""

import json
import re
from textwrap import fill, indent

from rulespec.porting.codec.schemas import Schema

_WIDTH = 100
_PLAIN = {"string": "string", "integer": "number", "boolean": "boolean", "null": "null"}


def declarations(schema: Schema, heading: str) -> str:
    """A module with one exported type for each of the schema's `$defs`."""
    types = (
        f"{_comment(each)}export type {name} ={_spaced(_type(each))};\n"
        for name, each in schema["$defs"].items()
    )
    lines = "".join(f"// {line}".rstrip() + "\n" for line in heading.splitlines())
    return "\n".join([lines, *types])


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(path)}:
            return path.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return _union([json.dumps(each) for each in values])
        case {"anyOf": options}:
            return _union([_type(each) for each in options])
        case {"type": "array", "items": item}:
            return f"({_type(item)})[]" if "anyOf" in item or "enum" in item else f"{_type(item)}[]"
        case {"propertyNames": keys, "additionalProperties": entry}:
            # No class can be named `$key`, so the name hides none.
            mark = "" if "required" in schema else "?"
            return f"{{ [$key in {_type(keys)}]{mark}:{_spaced(_type(entry))} }}"
        case {"properties": _}:
            return _object(schema)
    return _PLAIN[schema["type"]]


def _object(schema: Schema) -> str:
    members = []
    for key, each in schema["properties"].items():
        name = key if re.fullmatch(r"[a-z_]+", key) else json.dumps(key)
        # rulespec writes a key that has a default, so a port that reads it need not check.
        mark = "" if key in schema["required"] or "default" in each else "?"
        members.append(f"{_comment(each)}{name}{mark}:{_spaced(_type(each))}")
    if schema.get("additionalProperties", True):
        members.append("[$key: string]: unknown")
    # In TypeScript, `{}` would allow any value at all.
    line = "; ".join(members) or "[$key: string]: never"
    if "\n" not in line and len(line) < _WIDTH - 30:
        return f"{{ {line} }}"
    return "{\n" + indent("".join(f"{each};\n" for each in members), "  ") + "}"


def _union(options: list[str]) -> str:
    line = " | ".join(options := list(dict.fromkeys(options)))
    if len(options) == 1 or ("\n" not in line and len(line) < _WIDTH - 30):
        return line
    return "".join("\n  | " + each.replace("\n", "\n    ") for each in options)


def _spaced(text: str) -> str:
    return text if text.startswith("\n") else f" {text}"


def _comment(schema: Schema) -> str:
    text = " ".join(schema.get("description", "").split()).replace("*/", "* /")
    if len(text) > _WIDTH - 10:
        return "/**\n" + indent(fill(text, _WIDTH - 5, break_on_hyphens=False), " * ") + "\n */\n"
    return f"/** {text} */\n" if text else ""
