"""Draw the README's two boards again: `python -m tools.readme_boards`.

A test fails when the files differ from what the drawing code gives.
"""

from itertools import islice
from pathlib import Path

from rulespec import draw_view, find_game
from rulespec.rulebook.examples import find_example, run_example
from rulespec.rulebook.sphinx.examples import captioned_pictures
from rulespec.studies.simulation import Simulation

FOLDER = Path(__file__).parents[1] / "docs/pictures"


def boards() -> dict[Path, str]:
    defifoo = find_game("defifoo")
    record, _ = Simulation(defifoo, ("random",) * 2, {"continents": 2}).play(seed=3)
    state = next(islice(record.states(), 13, None))
    _, fort = captioned_pictures(run_example(find_example("forfort-both-ends-combine")))[-1]
    return {
        FOLDER / "defifoo.svg": f"{draw_view(defifoo.view(state, 0))}\n",
        FOLDER / "forfort.svg": f"{fort}\n",
    }


if __name__ == "__main__":
    for path, text in boards().items():
        path.write_text(text, encoding="utf-8")
