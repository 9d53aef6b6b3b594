"""Our `evolve` means what `attrs.evolve` means."""

import pickle
import weakref

import attrs
import pytest

from rulespec import defifoo, forfort
from rulespec.contract.play import varied_game
from rulespec.core.frozen import evolve
from rulespec.games import all_games


def records_in(value):
    if attrs.has(type(value)):
        yield value
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        for item in value:
            yield from records_in(item)


@pytest.mark.parametrize("game", all_games(), ids=repr)
def test_every_field_of_every_class_of_a_game(game):
    setup, moves, states = varied_game(game, 3)
    everything = (setup, *moves, *states[::5], game.view(states[-1], 0), game.outcome(states[-1]))
    for old in {type(each): each for each in records_in(everything)}.values():
        hash(old)  # A cached hash must not be copied.
        before = attrs.astuple(old)
        names = [field.name for field in attrs.fields(type(old))]
        for changes in ({}, *({name: 99} for name in names), dict.fromkeys(names, 7)):
            ours, theirs = evolve(old, **changes), attrs.evolve(old, **changes)
            assert type(ours) is type(old)
            assert ours is not old
            assert ours == theirs == pickle.loads(pickle.dumps(ours))
            assert hash(ours) == hash(theirs)
            assert weakref.ref(ours)() is ours
            assert not hasattr(ours, "__dict__")
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(ours, names[0], None)
        assert attrs.astuple(old) == before


@pytest.mark.parametrize("old", [defifoo.Options(), forfort.ARMY])
@pytest.mark.parametrize("name", ["colour", "__class__"])
def test_an_unknown_field_is_refused(old, name):
    with pytest.raises(TypeError, match=name):
        evolve(old, **{name: 1})


def test_only_attrs_instances_are_taken():
    with pytest.raises(attrs.exceptions.NotAnAttrsClassError):
        evolve((1, 2))


def test_classes_whose_init_does_more_than_store():
    @attrs.frozen
    class Converted:
        number: int = attrs.field(converter=int)

    @attrs.frozen
    class Validated:
        number: int = attrs.field(validator=attrs.validators.gt(0))

    @attrs.frozen
    class Checked:
        number: int

        def __attrs_post_init__(self):
            if self.number < 0:
                raise ValueError("negative")

    @attrs.frozen
    class Private:
        _number: int

    @attrs.frozen
    class Child(Converted):
        other: int

    @attrs.frozen
    class Empty:
        pass

    assert evolve(Converted(1), number="2") == Converted(2)
    assert evolve(Private(1), number=2) == Private(2)
    assert evolve(Child(1, 2), other=3) == Child(1, 3)
    assert evolve(Empty()) == Empty()
    for cls in (Validated, Checked):
        with pytest.raises(ValueError, match=r"must be > 0|negative"):
            evolve(cls(1), number=-1)
