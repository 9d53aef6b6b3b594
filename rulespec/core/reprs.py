"""Short forms for the bulky fields of a state, to give to `attrs.field(repr=...)`.

Each still tells different values apart, and copes with a state that was built wrongly.
"""

from typing import Any
from zlib import crc32

import attrs


def by_name(value: Any) -> str:
    """Its class and its name, with a checksum of all the rest."""
    if not hasattr(value, "name"):
        return repr(value)
    return f"<{type(value).__name__} {value.name!r} {crc32(ascii(value).encode()):08x}>"


def terse(value: Any) -> str:
    """Its parts as the notation spells them, without the names of classes and fields."""
    if type(value) is tuple:
        return f"<{' '.join(map(terse, value))}>"
    if attrs.has(type(value)) and "__str__" not in vars(type(value)):
        return "@".join(map(terse, attrs.astuple(value, recurse=False)))
    return str(value)
