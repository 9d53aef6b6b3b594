"""The games as numbers, for bots. The adapters, `openspiel` and `pettingzoo`, are extras."""

from rulespec.interop.numbering import Numbering

__all__ = ["Numbering"]
