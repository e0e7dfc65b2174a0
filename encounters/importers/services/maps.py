"""Importing a map's shapes."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from campaign.digests import digest
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.importers import regions
from encounters.rules.notation import Glossary, read_stake
from encounters.services.ledger_change import open_book
from territories.maps.matching import Matcher

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


def import_map(
    writer: Writer, layer: "Layer", create: bool, typed: Sequence[str] | None = None, basis: str = ""
) -> Outcome:
    """Gives territories the shapes of their regions. With `create`, each other region becomes a territory.

    `typed` names each region's territory, or is empty for none. Without it, they are matched by name and number.
    `basis` is `basis_of_map` for the territories that `typed` was chosen from.
    """
    with open_book(writer) as book:
        glossary = book.cast.glossary
        if basis not in ("", basis_of_map(glossary.territories)):
            raise Refusal("conflict", "A territory was added or deleted just now. Preview the map again.")
        if typed is None:
            matches = Matcher(glossary.territories).match(layer.regions)
        else:
            matches = {index: _territory_named(text, glossary) for index, text in enumerate(typed) if text}
        unmatched = [index for index in range(len(layer.regions)) if index not in matches]
        return Outcome(done=regions.import_layer(book, layer, matches, unmatched if create else []))


def basis_of_map(territory_numbers: Collection[int]) -> str:
    return digest(sorted(territory_numbers))


def _territory_named(text: str, glossary: Glossary) -> int:
    number = read_stake(text, glossary)
    if number is None or number not in glossary.territories:
        message = f"There is no territory {text}. Choose one from the list, or leave it empty."
        raise Refusal("unknown-territory", message)
    return number
