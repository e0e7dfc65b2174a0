"""The `neighbours` column of a territories file."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from campaign.models import Campaign
from campaign.refusal import Refusal, counted, listed, quoted
from campaign.tabular.row import Row
from encounters.importers.preview import DASHES, Preview
from territories import neighbours
from territories.neighbours import BorderChoices, Pair, pair
from territories.services.borders import check_room

# A comma parts two numbers only with a space after it: a spreadsheet may have put one inside a number.
SEPARATOR = re.compile(r"(?:[;\s]|,(?=\s|$))+")
NUMBER = re.compile(r"'?#?([0-9]{1,9})(?:\.0)?")


def read_neighbours(row: Row, own: int, known: Collection[int]) -> set[int]:
    """The numbers in a row's cell. `known` has those of the campaign's territories and the file's."""
    with row.reading("neighbours") as cell:
        text = unicodedata.normalize("NFKC", cell).strip()
        words = [] if text in DASHES else filter(None, SEPARATOR.split(text))
        numbers = {_number(word) for word in words}
        if unknown := [f"#{number}" for number in sorted(numbers) if number not in known]:
            raise Refusal(
                "unknown-territory",
                f"Neither the file nor the campaign has {listed(unknown, 'or')}. Name only territories that exist.",
            )
        if own in numbers:
            raise Refusal("unreadable", f"#{own} cannot be its own neighbour.")
        return numbers


def _number(word: str) -> int:
    if not (found := NUMBER.fullmatch(word)):
        raise Refusal(
            "unreadable",
            f"{quoted(word)} is not a territory's number. Give numbers, separated by ; or spaces.",
        )
    return int(found[1])


def store_neighbours(
    campaign: Campaign, named: Mapping[int, set[int]], has_new: bool, preview: Preview
) -> None:
    """Replaces every border between the file's territories. `named` has each one's cell, by its number.

    A file that adds no territory and changes no border, such as the campaign's own export, stores nothing.
    """
    existing = set(campaign.territories.values_list("number", flat=True))
    # In a review, a row that has a problem is not stored, though another may name it.
    wanted = {pair(number, other) for number, others in named.items() for other in others & existing}
    current = neighbours.borders_of(campaign)
    beyond = {border for border in current if not _is_within(border, named)}
    if wanted | beyond == current and not has_new:
        return
    check_room(len(wanted | beyond))
    choices = BorderChoices.of(campaign)
    replaced = {border: None for border in choices.chosen if _is_within(border, named)}
    # Shapes make no border between two listed territories, so those with an earlier file's must now be stored.
    all_listed = choices.listed.union(named)
    kept = {border for border in beyond if _is_within(border, all_listed)}
    neighbours.choose(campaign, {**replaced, **dict.fromkeys(wanted | kept, True)})
    neighbours.mark_listed(campaign, named.keys())
    preview.tell(
        f"The file gives {counted(len(wanted), 'border')}. Its territories have no others between them, "
        "whatever the map shows."
    )
    if disagreement := _against_the_map(campaign, wanted, named):
        preview.tell(disagreement)


def _against_the_map(campaign: Campaign, given: set[Pair], numbers: Collection[int]) -> str:
    """Says how a file's borders differ from its territories' shapes. Empty if they agree, or if no shapes meet."""
    drawn = {border for border in neighbours.shapes_that_meet(campaign) if _is_within(border, numbers)}
    if not drawn or drawn == given:
        return ""
    differences = []
    if apart := given - drawn:
        differences.append(f"{counted(len(apart), 'border')} between territories that do not touch")
    if missing := drawn - given:
        differences.append(f"no border for {counted(len(missing), 'pair that touches', 'pairs that touch')}")
    return (
        f"On this campaign's map, that means {' and '.join(differences)}. If the file was made for another map, "
        "leave out its neighbours column, or use only the map's borders on the Borders page."
    )


def in_words(numbers: Collection[int]) -> str:
    """As a cell, and as the review shows it."""
    return "; ".join(map(str, sorted(numbers)))


def _is_within(border: Pair, numbers: Collection[int]) -> bool:
    one, other = border
    return one in numbers and other in numbers
