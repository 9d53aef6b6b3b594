"""A generated file of claims, and the ways to spell it that must not change its verdict."""

import re

from attrs import evolve, field, frozen

from tests.fuzzing.grammar import indented

PROVERS_WORDS = """
    move move move played played state state position setup history before after record players
    claim known further basis ghost kind event arguments constants self path cls function length
    specimen deal step let ite true false div mod distinct Int Bool café _
""".split()  # noqa: SIM905
"""Names that the prover or SMT-LIB has a use for. So have `t1`, `t2`... and `count1`..."""
INDUCTIONS_WORDS = ["state", "move", "setup", "history"]


@frozen(kw_only=True)
class Case:
    """In its source the parameters are `p0`, `p1`... and the claim to settle is `main`."""

    family: str
    template: str
    long: int
    """Tuples that can be longer than this are summarised."""
    splits: tuple = ()
    """The paths that it could be split on."""
    split: tuple = ()
    names: dict = field(factory=dict)
    returns_a_display: bool = False
    schedule: int | None = None
    """A seed for the order in which its cases finish, as they might with several workers."""
    earlier: tuple = ()
    """A module, a name in it and source for a value: what it held during an earlier `prove`."""

    @property
    def source(self):
        text = self.template.replace(", SPLIT", f", split={self.split}" if self.split else "")
        return re.sub(r"\bp\d\b", lambda match: self.names.get(match[0], match[0]), text)

    def renamed(self, random):
        # A name may not be one that the source uses already, nor change what a claim is about.
        taken = set(re.findall(r"(?<![.\w])\w+", self.template))
        first = set(re.findall(r"def \w+\((p\d)", self.template))
        names, are_numbered = {}, random.random() < 0.4
        words = PROVERS_WORDS + INDUCTIONS_WORDS * (0 if self.family == "arguments" else 10)
        for parameter in sorted(set(re.findall(r"\bp\d\b", self.template))):
            numbered = random.choice(["t", "t", "t", "count"]) + str(random.randint(1, 6))
            name = numbered if are_numbered else random.choice(words)
            is_subject = parameter in first and name in ("state", "before", "record")
            if not is_subject and name not in taken:
                names[parameter] = name
                taken.add(name)
        return evolve(self, names=names)

    def with_a_split(self, random):
        count = min(len(self.splits), random.choice([1, 1, 1, 2]))
        return evolve(self, split=tuple(sorted(random.sample(self.splits, count))))


def define(name, parameters, lines, decorator=None):
    """The source of a function. `parameters` maps each name to its type's source."""
    signature = ", ".join(f"{each}: {annotation}" for each, annotation in parameters.items())
    head = [f"@{decorator}"] if decorator else []
    return "\n".join([*head, f"def {name}({signature}):", *indented(lines), "", ""])


def slip(random, condition):
    """What to return, and whether it is a display. Now and then it is a slip of the pen."""
    if random.random() > 0.02:
        return condition, False
    form = random.choice(["({},)", "{}, 'why'", "{} or 'why'", "{} or is_tall", "is_tall"])
    return form.format(condition), "," in form
