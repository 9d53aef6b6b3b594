"""Any game as an OpenSpiel game, in which players take turns and chance is explicit."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, NoReturn

from rulespec.contract.game import AnyGame
from rulespec.contract.play import LONGEST_GAME
from rulespec.core.errors import InvalidInput
from rulespec.core.extras import needs_extra
from rulespec.core.options import changed_options, read_options
from rulespec.core.validation import expect_seat
from rulespec.core.words import seat_name
from rulespec.game_files import AnyName
from rulespec.games import BUILT_IN, find_game
from rulespec.interop.recall import History, digest_of
from rulespec.interop.setting import Returns, Setting, setting_for

with needs_extra(__name__, "openspiel", "open_spiel", "pyspiel", "numpy"):
    import numpy as np
    import pyspiel

__all__ = ["load"]

SEED_BYTES = 4
"""The chance nodes that deal a game whose deals are too many to list."""
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_Type = pyspiel.GameType

_variants: dict[str, tuple[AnyGame, dict[str, Any]]] = {}
"""By its digest, what a game's string cannot hold: house rules, an edition and other choices."""


def load(
    game: AnyName,
    players: int | None = None,
    *,
    options: Any = None,
    edition: Any = None,
    returns: Returns | None = None,
    **choices: Any,
) -> Any:
    """A `pyspiel.Game` for a game, a variant, or a game's name, file or module.

    `options` may be a dict and `edition` a path. `returns` is `"wins"` or `"scores"`. Any other
    keyword goes to the game's `new_setup`. The result also has `numbering`, and each of its states
    has `view(player)`.
    """
    return _loaded(setting_for(game, players, options, edition, returns, choices))


def _loaded(setting: Setting) -> Any:
    game, choices = setting.game, dict(setting.choices)
    changed = changed_options(choices.pop("options")).items()
    parameters = {
        "players": setting.players,
        "options": ";".join(f"{name}:{value}" for name, value in changed),
        "returns": setting.asked_returns,
    }
    if choices or game.house_rules:
        whole = game.name, str(game.house_rules), tuple(choices.items())
        _variants[key := f"v{digest_of(whole)}"] = game, choices
        parameters["variant"] = key
    _register(game)
    return pyspiel.load_game(f"rulespec_{game.name}", {k: v for k, v in parameters.items() if v})


def _register(game: AnyGame) -> None:
    # OpenSpiel lets go of this after Python has ended. Only a class is not freed then.
    pyspiel.register_game(_game_type(game), type("Game", (_Game,), {"name": game.name}))


def _game_type(game: AnyGame, setting: Setting | None = None) -> Any:
    """Without a setting, what is true of the game at its usual table."""
    is_zero_sum = not setting or setting.returns == "wins" or setting.has_zero_sum_scores
    has_chance = not setting or game.is_simultaneous or len(setting.deals or ()) != 1
    has_tensor, notice = True, setting and game.notice(setting.setup(0))
    if setting:
        has_tensor = False
        with suppress(InvalidInput):  # Asking for a tensor says why there is none.
            has_tensor = bool(setting.numbering.labels)
    information = "IMPERFECT_INFORMATION" if game.has_secrets else "PERFECT_INFORMATION"
    return _Type(
        short_name=f"rulespec_{game.name}",
        long_name=f"{game.title} ({notice})" if notice else game.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=getattr(
            _Type.ChanceMode, "EXPLICIT_STOCHASTIC" if has_chance else "DETERMINISTIC"
        ),
        information=getattr(_Type.Information, information),
        utility=_Type.Utility.ZERO_SUM if is_zero_sum else _Type.Utility.GENERAL_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        min_num_players=game.players[0],
        max_num_players=game.players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=has_tensor,
        parameter_specification={
            "players": game.players[0],
            **dict.fromkeys(("options", "returns", "variant"), ""),
        },
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]

    def __init__(self, parameters: dict[str, Any]) -> None:
        if (key := parameters["variant"]) and key not in _variants:
            raise InvalidInput(
                f"this process does not know the variant {key} of {self.name}: first call load() "
                "with the same house rules, edition and choices, or send the game by pickle"
            )
        game, choices = _variants[key] if key else (find_game(self.name), {})
        texts = filter(None, parameters["options"].split(";"))
        options: Any = read_options(game.options_type, texts)
        players, returns = parameters["players"], parameters["returns"] or None
        self.setting = setting = setting_for(game, players, options, None, returns, choices)
        self.numbering = setting.numbering
        self.setups = list(setting.deals or ())
        self.deal_nodes = int(len(self.setups) > 1) if self.setups else SEED_BYTES
        deals = (len(self.setups) or 256) if self.deal_nodes else 0
        kind, (low, high) = _game_type(game, setting), setting.return_bounds
        info = pyspiel.GameInfo(
            num_distinct_actions=self.numbering.size,
            max_chance_outcomes=max(deals, players * game.is_simultaneous),
            num_players=players,
            min_utility=low,
            max_utility=high,
            utility_sum=0.0 if kind.utility == _Type.Utility.ZERO_SUM else None,
            max_game_length=setting.most_moves,
        )
        super().__init__(kind, info, {name: each for name, each in parameters.items() if each})

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.setting,)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.deal_nodes + self.setting.most_moves * self.setting.game.is_simultaneous

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> "_Observer | None":
        """None is OpenSpiel's answer for a kind that a game lacks, such as public facts alone."""
        if isinstance(kind, dict):  # This is how OpenSpiel asks for the default kind.
            kind, parameters = None, kind
        is_a_view = kind is None or (
            kind.public_info
            and (
                kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
                or not self.setting.game.has_secrets
            )
        )
        if parameters:
            raise InvalidInput(f"an observer takes no parameters, but was given {parameters}")
        return _Observer(self, recalls=bool(kind and kind.perfect_recall)) if is_a_view else None


class _State(pyspiel.State):  # type: ignore[misc]
    # OpenSpiel copies and pickles whatever is in `__dict__`, which the game must stay out of.
    __slots__ = ("__dict__", "_game")

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._game = game
        self._drawn: tuple[int, ...] = ()
        self._past: History | None = None
        self._mover = _CHANCE
        if not game.deal_nodes:
            self._deal(game.setups[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _read_back, (self._game, self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        if self._past is None:
            return f"Dealing: {list(self._drawn)}"
        return self._game.setting.game.describe(self._past.state) + self.race_line()

    def race_line(self) -> str:
        has_arrived = self._game.setting.game.is_simultaneous and self._mover >= 0
        return f"\n{seat_name(self._mover)} plays next" if has_arrived else ""

    def view(self, player: int) -> Any:
        """The player's view, or None before the deal."""
        setting = self._game.setting
        player = expect_seat(player, setting.players)
        return self._past and setting.game.view(self._past.state, player)

    def current_player(self) -> int:
        return self._mover

    def is_terminal(self) -> bool:
        return self._mover == _TERMINAL

    def returns(self) -> list[float]:
        setting = self._game.setting
        if self._past and self.is_terminal():
            return setting.returns_in(self._past.state)
        return [0.0] * setting.players

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        # OpenSpiel would give an empty list, from which a network learns nothing.
        raise InvalidInput("there is no information-state tensor: use observation_tensor")

    def chance_outcomes(self) -> list[tuple[int, float]]:
        setting = self._game.setting
        if self._mover != _CHANCE:
            raise InvalidInput("this is not a chance node")
        if self._past is None and setting.deals:
            return list(enumerate(setting.deals.values()))
        outcomes = sorted(setting.due(self._past.state)) if self._past else range(256)
        return [(each, 1 / len(outcomes)) for each in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        assert self._past
        moves = self._game.setting.game.moves_due(self._past.state, player)
        return sorted(self._game.numbering.numbers_of(moves))

    def _apply_action(self, action: int) -> None:
        game = self._game
        if self._mover == _TERMINAL:
            raise InvalidInput("the game is over")
        if self._mover != _CHANCE:
            assert self._past
            move = game.numbering.move(action, self._mover)
            self._reach(self._past.then(move, game.setting.game.apply(self._past.state, move)))
        elif action not in dict(self.chance_outcomes()):
            raise InvalidInput(f"{action} is not an outcome of this chance node")
        elif self._past:
            self._mover = action
        elif game.setups:
            self._deal(game.setups[action])
        else:
            self._drawn += (action,)
            if len(self._drawn) == SEED_BYTES:
                self._deal(game.setting.setup(int.from_bytes(self._drawn, "big")))

    def _deal(self, setup: Any) -> None:
        # It has been checked, and a game with no chance is dealt at every clone.
        self._reach(History(((None, self._game.setting.game.rules.deal(setup)),)))

    def _reach(self, past: History) -> None:
        due = self._game.setting.due(past.state) if len(past.steps) <= LONGEST_GAME else ()
        self._past, self._mover = past, _CHANCE if due[1:] else due[0] if due else _TERMINAL

    def _action_to_string(self, player: int, action: int) -> str:
        game = self._game
        if player != _CHANCE:
            return str(game.numbering.move(action, player))
        if self._past and game.setting.game.is_simultaneous:
            return f"{seat_name(action)} plays next"
        if game.setups:
            return "; ".join(game.setting.game.notation.write_header(game.setups[action]))
        return f"seed byte {action}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """Another state in which the player has seen the same, made from that alone."""
        game, setting = self._game, self._game.setting
        player, random = expect_seat(player, setting.players), Random(sampler())
        if not setting.game.has_secrets:
            return self.clone()
        other = _State(game)
        if self._past is None:
            for _ in self._drawn:
                other.apply_action(random.randrange(256))
        elif found := self._past.replayed(setting, player, random):
            deal, moves = found
            if game.deal_nodes:
                other.apply_action(deal)
            for move in moves:
                if other._mover == _CHANCE:
                    other.apply_action(move.seat)
                other.apply_action(game.numbering.number(move))
            if other._mover == _CHANCE != self._mover:
                other.apply_action(self._mover)
        else:
            other._past = self._past.resampled(setting.game, player, random)
            other._mover = self._mover
        return other


def _read_back(game: _Game, text: str) -> Any:
    return game.deserialize_state(text)


@lru_cache(maxsize=1024)
def _described(game: AnyGame, view: Any) -> str:
    """A search asks for the same few again and again, which would take half of its time."""
    return game.describe(view)


class _Observer:
    """OpenSpiel's way to read a state: an observation or, if it `recalls`, an information state."""

    def __init__(self, game: _Game, recalls: bool) -> None:
        self._setting, self._recalls = game.setting, recalls
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if game.get_type().provides_observation_tensor and not recalls:
            self.tensor = self.dict["observation"] = np.zeros(len(game.numbering.labels), "f")

    def set_from(self, state: _State, player: int) -> None:
        if self._recalls:
            return
        layout, view = self._setting.numbering.layout, state.view(player)
        self.tensor[:] = 0 if view is None else layout.tensor(view)

    def string_from(self, state: _State, player: int) -> str:
        game, view = self._setting.game, state.view(player)
        if state._past is None:
            return f"{seat_name(player)} waits for the deal ({len(state._drawn)})"
        text = _described(game, view) + state.race_line()
        if self._recalls:
            return f"{text}\n{seat_name(player)} remembers {state._past.digest(game, player)}"
        return text


for _name in BUILT_IN:
    _register(find_game(_name))
