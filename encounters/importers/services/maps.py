"""Importing a map's shapes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Prepared, Writer
from encounters.importers import region_plan, regions
from encounters.importers.undo.tracing import traced
from encounters.ledger.cast import Cast
from encounters.services.ledger_change import open_book
from territories.maps import store
from territories.models import Atlas

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


def prepare_map(
    campaign: Campaign,
    layer: "Layer",
    create: bool,
    typed: Sequence[str] | None = None,
    basis: str = "",
    mends: region_plan.LayerMends | None = None,
) -> Prepared[Outcome]:
    """Gives territories the shapes of their regions. With `create`, each other region becomes a territory.

    `typed` names each region's territory, or is empty for none. Without it, they are matched by name and number.
    `basis` is `basis_of_map` for the territories that `typed` was chosen from. The outcome's warnings tell what
    was assumed or passed over.
    """
    glossary = Cast(campaign, for_showing=False).glossary
    if basis not in ("", basis_of_map(glossary.territories)):
        raise Refusal(
            "conflict", "A territory was added, renamed or deleted just now. Preview the map again."
        )
    choices = region_plan.choose(layer, glossary, create, typed, mends or region_plan.LayerMends())
    for index, problem in choices.problems.items():
        raise Refusal(problem.code, f"{region_plan.labels_of(layer)[index]}: {problem.message}")
    fitted = regions.fit_layer(layer, glossary.territories, choices)
    warnings = [
        *region_plan.assumptions(layer, glossary.territories, choices, fitted.new),
        *regions.scenery_left_out(layer, choices),
        *layer.notes,
    ]
    if store.source_of(campaign) == Atlas.Source.PICTURE:
        warnings.append("The picture is discarded, with its pins and outlines.")

    def finish(writer: Writer) -> Outcome:
        with open_book(writer) as book, traced(book, "Imported a map"):
            return Outcome(done=regions.store_layer(book, fitted), warnings=warnings)

    return Prepared(finish)


def import_map(
    writer: Writer,
    layer: "Layer",
    create: bool,
    typed: Sequence[str] | None = None,
    basis: str = "",
    mends: region_plan.LayerMends | None = None,
) -> Outcome:
    """Both halves of `prepare_map`, all under the lock."""
    return prepare_map(writer.campaign, layer, create, typed, basis, mends).finish(writer)


def basis_of_map(territories: Mapping[int, str]) -> str:
    """Names count too: they decide which of a file's shapes are scenery, and so the order of its rows."""
    return digest(sorted(territories.items()))
