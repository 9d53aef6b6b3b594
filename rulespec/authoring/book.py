"""What a `Book` is written with: worked examples, narration, pictures, tables and look-up."""

from rulespec.book.examples import (
    Contrast,
    Example,
    Plays,
    Refused,
    Sees,
    SetupRefused,
    Staging,
    Starts,
    Variant,
    contrast,
    example,
)
from rulespec.book.lookup import Pair, Procedure, Trial
from rulespec.book.narration import Call, Narration, Sentence, said
from rulespec.book.svg import Picture, Sheet, box, label
from rulespec.book.tables import Rows

__all__ = [
    "Call",
    "Contrast",
    "Example",
    "Narration",
    "Pair",
    "Picture",
    "Plays",
    "Procedure",
    "Refused",
    "Rows",
    "Sees",
    "Sentence",
    "SetupRefused",
    "Sheet",
    "Staging",
    "Starts",
    "Trial",
    "Variant",
    "box",
    "contrast",
    "example",
    "label",
    "said",
]
