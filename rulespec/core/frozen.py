"""`attrs.evolve`, several times faster. A move makes several changed copies.

With the original, random play is a sixth slower or more.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["Namespace", "evolve", "is_frozen"]


class Namespace:
    """A frozen holder of functions. The prover reads its attributes as it reads a module's."""

    __slots__ = ()


def is_frozen(cls: type) -> bool:
    return cls.__setattr__.__name__ == "_frozen_setattrs"


Copier = Callable[[Any, dict[str, Any]], Any]

# A frozen class can only be filled in through slow calls. So the copy starts life as a draft,
# an unfrozen subclass, and takes its real class once it is complete.
_COPIER = """
def copier(old, changes):
    new = Draft()
    {copy_every_field}
    try:
        for name in changes:
            setattr(new, name, changes[name])
    except AttributeError:
        return by_attrs(old, changes)  # to complain of the unknown field
    new.__class__ = cls
    return new
"""

_copiers: dict[type, Copier] = {}


def _by_attrs(old: Any, changes: dict[str, Any]) -> Any:
    return attrs.evolve(old, **changes)


def _only_stores_its_fields(cls: type) -> bool:
    """Whether skipping `__init__` loses nothing: no checks, conversions or cached hash."""
    fields = attrs.fields(cls)
    return (
        cls.__bases__ == (object,)
        and set(vars(cls).get("__slots__", ())) == {"__weakref__", *(f.name for f in fields)}
        and all(f.init and f.alias == f.name and not (f.validator or f.converter) for f in fields)
        and not any(hasattr(cls, f"__attrs_{hook}__") for hook in ("pre_init", "init", "post_init"))
    )


def _make_copier(cls: type) -> Copier:
    if not _only_stores_its_fields(cls):
        return _by_attrs
    names = [field.name for field in attrs.fields(cls)]
    unfrozen = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type("Draft", (cls,), {"__slots__": (), **unfrozen})
    scope: dict[str, Any] = {"cls": cls, "Draft": draft, "by_attrs": _by_attrs}
    copy_every_field = "; ".join(f"new.{name} = old.{name}" for name in names)
    exec(_COPIER.format(copy_every_field=copy_every_field), scope)
    copier: Copier = scope["copier"]
    return copier


if TYPE_CHECKING:
    from attrs import evolve  # mypy checks the names and types of this one's keywords
else:

    def evolve(old, /, **changes):
        """A copy of an attrs instance, with some fields changed."""
        try:
            copier = _copiers[type(old)]
        except KeyError:
            copier = _copiers[type(old)] = _make_copier(type(old))
        return copier(old, changes)
