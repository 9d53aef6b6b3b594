"""Any game as a PettingZoo environment, in which agents take turns."""

from random import Random
from typing import Any, Literal

from rulespec.contract.play import LONGEST_GAME
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.extras import needs_extra
from rulespec.core.integers import as_int
from rulespec.game_files import AnyName
from rulespec.interop.setting import Returns, Setting, setting_for

with needs_extra(__name__, "pettingzoo", "pettingzoo", "gymnasium", "numpy"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

RenderMode = Literal["ansi", "human"]


def env(
    game: AnyName,
    players: int | None = None,
    *,
    options: Any = None,
    edition: Any = None,
    returns: Returns | None = None,
    render_mode: RenderMode | None = None,
    **choices: Any,
) -> Any:
    """An `AECEnv` for a game, a variant, or a game's name, file or module.

    `options` may be a dict and `edition` a path. `returns` is `"wins"` or `"scores"`. Any other
    keyword goes to the game's `new_setup`. The environment also has `numbering` and `view(agent)`.
    """
    expect(render_mode, RenderMode | None, "render_mode")
    setting = setting_for(game, players, options, edition, returns, choices)
    return OrderEnforcingWrapper(_Environment(setting, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, setting: Setting, render_mode: RenderMode | None) -> None:
        super().__init__()
        self._setting, self._random = setting, Random()
        self._state: Any = None
        self.numbering, self.render_mode = setting.numbering, render_mode
        self.metadata = {
            "name": f"{setting.game.name}_v{self.numbering.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        layout, size = self.numbering.layout, self.numbering.size
        lows, highs = np.array([layout.lows, layout.highs], np.float32)
        # Each agent has spaces of its own, since a space holds a random generator.
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(lows, highs), action_mask=spaces.Box(0, 1, (size,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """PettingZoo's `options` are not the game's, and must be accepted whatever they hold."""
        setup = self._setting.setup(self._random.getrandbits(64) if seed is None else seed)
        if seed is not None:
            # Apart from the deal's generator, so that the order of play says nothing of the cards.
            self._random = Random(f"order {as_int(seed)}")
        self._state, self._played = self._setting.game.start(setup), 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = self.numbering.move(action, self._seat(agent))
        self._state = self._setting.game.apply(self._state, move)
        self._played += 1
        self._go_on()

    def _go_on(self) -> None:
        due = self._setting.due(self._state)
        is_cut_short = bool(due) and self._played == LONGEST_GAME
        self.terminations = dict.fromkeys(self.agents, not due)
        self.truncations = dict.fromkeys(self.agents, is_cut_short)
        self._mover = self._random.choice(due) if due and not is_cut_short else None
        if self._mover is None:
            self.rewards = dict(zip(self.agents, self._setting.returns_in(self._state)))
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[self._mover]
        if self.render_mode == "human":
            self.render()

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = ", ".join(self.possible_agents)
            raise InvalidInput(f"there is no agent {agent!r}: the agents are {agents}")
        return self.possible_agents.index(agent)

    def view(self, agent: str) -> Any:
        if self._state is None:
            raise InvalidInput("nothing has been dealt yet: call reset() first")
        return self._setting.game.view(self._state, self._seat(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        seat, numbering = self._seat(agent), self.numbering
        moves = self._setting.game.moves_due(self._state, seat) if seat == self._mover else ()
        return {
            "observation": np.asarray(numbering.layout.tensor(self.view(agent))),
            "action_mask": np.asarray(numbering.mask_of(moves)),
        }

    def render(self) -> str | None:
        text = self._setting.game.describe(self._state)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""
