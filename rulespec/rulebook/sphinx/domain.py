"""Where each rule, open point, option and theorem is shown, and that each is shown once."""

from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

from rulespec.core.options import option_values
from rulespec.core.rules import RULED, STAND_IN
from rulespec.games import all_rules, find_game


class Place(NamedTuple):
    kind: str
    id: str
    title: str
    page: str
    anchor: str


def fault(message: str, location: Any = None) -> None:
    logging.getLogger(__name__).warning("%s", message, location=location, type="rulebook")


class Rulebook(Domain):
    name = "rulebook"
    label = "Rulebook"
    dangling_warnings = {  # noqa: RUF012
        kind: f"dangling id: no {kind} %(target)s is shown on any page"
        for kind in ("rule", "theorem", "option")
    }

    @property
    def places(self) -> dict[tuple[str, str], list[Place]]:
        places: dict[tuple[str, str], list[Place]] = self.data.setdefault("places", {})
        return places

    def note(self, place: Place) -> None:
        self.places.setdefault((place.kind, place.id), []).append(place)

    def find(self, kind: str, id: str) -> Place | None:
        return next(iter(self.places.get((kind, id), ())), None)

    def clear_doc(self, docname: str) -> None:
        for places in self.places.values():
            places[:] = [place for place in places if place.page != docname]

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        for places in otherdata.get("places", {}).values():
            for place in places:
                if place.page in docnames:
                    self.note(place)

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> Any:
        place = self.find(typ, target)
        if place is None:
            if node.get("optional"):
                return nodes.inline()
            # A link of our own making is to a real id, whose absence is reported once, elsewhere.
            is_ours = "optional" in node
            return contnode if is_ours or (typ == "theorem" and not self.data["report"]) else None
        text = contnode.astext() if node.get("refexplicit") else place.title
        words = nodes.Text(text)
        return make_refnode(builder, fromdocname, place.page, place.anchor, words, target)

    def resolve_any_xref(self, *arguments: Any, **more: Any) -> list[tuple[str, nodes.reference]]:
        return []

    def check_consistency(self) -> None:
        for kind, id in self._required():
            if not self.find(kind, id):
                fault(f"the {kind.replace('-', ' ')} {id} is never shown")
        for (kind, id), places in self.places.items():
            if len(places) > 1:
                pages = " and ".join(place.page for place in places)
                message = f"the {kind.replace('-', ' ')} {id} is shown more than once: in {pages}"
                fault(message, places[-1].page)

    def _required(self) -> Iterator[tuple[str, str]]:
        for game in self.env.config.rulebook_games:
            for rule in all_rules(game):
                yield "rule", rule.id
                if rule.standing in (RULED, STAND_IN) or rule.option:
                    yield "open-point", rule.id
            found = find_game(game)
            for option in option_values(found.options_type) if found.book.contrasts else ():
                yield "option", f"{game}.{option}"
        for name in self.data.get("report", ()):
            yield "theorem", name


def rulebook(env: BuildEnvironment) -> Rulebook:
    domain = env.get_domain(Rulebook.name)
    assert isinstance(domain, Rulebook)
    return domain
