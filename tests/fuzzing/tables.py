"""From the values that an expression really takes to a statement that is true, or nearly.

A random condition is false of almost anything, and the prover need get little right to see it.
One that is false of a single input is `proved` as soon as that input is mistranslated.
"""

from collections import Counter
from enum import Enum

import attrs

from tests.fuzzing.oracle import Excused
from tests.fuzzing.vocabulary import BOTH, NEITHER

RAISES, EXCUSED = object(), object()


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Excused:
        return EXCUSED
    except Exception:
        return RAISES


def is_value(result):
    return result is not RAISES and result is not EXCUSED


def spelled(value):
    """Source for a value."""
    if value is BOTH or value is NEITHER:
        return "BOTH" if value else "NEITHER"
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, tuple):
        return f"({', '.join(map(spelled, value))}{',' * (len(value) == 1)})"
    if attrs.has(type(value)):
        fields = attrs.astuple(value, recurse=False)
        return f"{type(value).__name__}({', '.join(map(spelled, fields))})"
    return repr(value)


def statement(random, results, is_true):
    """A condition on `value`: true of all these results, or of all but the rarest."""
    counts = Counter(filter(is_value, results))
    if not counts:
        return "value != 7"
    seen = list(counts)
    rare = min(random.sample(seen, min(len(seen), 8)), key=counts.get)
    forms = []
    if len(seen) <= 12:
        listed = tuple(each for each in seen if is_true or each != rare)
        forms += [f"value in {spelled(listed)}"] * 3
    if all(isinstance(each, int) for each in seen):
        low, high = int(min(seen)), int(max(seen))
        forms += [f"{low} <= value <= {high}"] if is_true else [f"value < {high}", f"value > {low}"]
    if not is_true:
        forms += [f"value != {spelled(rare)}"] * 3
    elif all(seen) or not any(seen):
        forms.append("value" if rare else "not value")
    if is_true and (absent := _near_misses(random, seen, counts)):
        forms.append(f"value not in {spelled(absent)}")
    return random.choice(forms or ["value != 7"])


def _near_misses(random, seen, counts):
    """Tuples that never occur, each spliced from two that do."""
    tuples = [each for each in seen if isinstance(each, tuple)]
    spliced = (random.choice(tuples)[:1] + random.choice(tuples)[1:] for _ in tuples[:8])
    return tuple(dict.fromkeys(each for each in spliced if each not in counts))


def spot_checks(random, names, table, is_true):
    """A premise that picks a few inputs, and a condition that gives the value on each."""
    rows = [row for row in table if is_value(row[1])]
    rows = random.sample(rows, min(len(rows), 6))
    inputs = f"({', '.join(names)},)"
    premise = f"{inputs} in {spelled(tuple(each for each, _ in rows))}"
    listed = rows if is_true else rows[1:]
    return premise, f"({inputs}, value) in {spelled(tuple(listed))}"


def _conditions(name, value):
    """Things that are so of a parameter with this value, as source and as a test; loosest first."""
    if value is not None:
        yield f"{name} is not None", lambda each: each is not None
    if isinstance(value, tuple):
        yield f"len({name}) >= {len(value)}", lambda each: len(each) >= len(value)
        yield f"len({name}) == {len(value)}", lambda each: len(each) == len(value)
    yield f"{name} == {spelled(value)}", lambda each: each == value


def premises(random, names, table, is_unwanted):
    """Conditions that keep some input with a value and no unwanted one, and what they keep."""
    kept = random.choice([inputs for inputs, result in table if is_value(result)])
    steps = [list(_conditions(name, value)) for name, value in zip(names, kept)]
    unwanted = [inputs for inputs, result in table if inputs is not kept and is_unwanted(result)]
    found = []
    while unwanted and any(steps):
        place = random.choice([place for place, each in enumerate(steps) if each])
        text, test = steps[place].pop(0)
        left = [row for row in table if test(row[0][place])]
        if len(left) < len(table):
            found.append(text)
            unwanted, table = [inputs for inputs in unwanted if test(inputs[place])], left
    return found, table
