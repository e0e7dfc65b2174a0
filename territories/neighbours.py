"""Which territories lie next to which.

The map's shapes give the borders, except where the organiser has chosen otherwise: see `Border`.
Call those that write with the campaign locked.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.db.models import Q

from campaign.deletion import BATCH, delete_all
from campaign.models import Campaign, Version
from territories.models import Border, Territory

# Two territories, the lower first.
Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def neighbours_of(campaign: Campaign) -> Mapping[int, frozenset[int]]:
    """The numbers of each territory's neighbours, by its own number. One that has none is left out."""
    return by_territory(borders_of(campaign))


def borders_of(campaign: Campaign) -> set[Pair]:
    """Every border, as its two territories' numbers."""
    rows = Border.objects.filter(campaign=campaign).standing()
    return {pair(*numbers) for numbers in rows.values_list("first__number", "second__number")}


def borders_as_drawn(campaign: Campaign) -> dict[Pair, bool]:
    """Every border, and whether the two shapes meet on the map. A ferry's do not."""
    rows = Border.objects.filter(campaign=campaign).standing()
    return {
        pair(one, other): drawn
        for one, other, drawn in rows.values_list("first__number", "second__number", "drawn")
    }


def shapes_that_meet(campaign: Campaign) -> set[Pair]:
    """The borders that the map alone would give."""
    rows = Border.objects.filter(campaign=campaign, drawn=True)
    return {pair(*numbers) for numbers in rows.values_list("first__number", "second__number")}


def next_to(territory: Territory) -> list[int]:
    """The numbers of one territory's neighbours, in order."""
    rows = Border.objects.filter(Q(first=territory) | Q(second=territory)).standing()
    numbers = {number for border in rows.values_list("first__number", "second__number") for number in border}
    return sorted(numbers - {territory.number})


def by_territory(borders: Iterable[Pair]) -> dict[int, frozenset[int]]:
    found = defaultdict(list)
    for one, other in borders:
        found[one].append(other)
        found[other].append(one)
    return {number: frozenset(others) for number, others in found.items()}


class BorderChoices(NamedTuple):
    """All that the organiser has said about borders, by territory number."""

    # True for a border that was added, and False for one that was removed.
    chosen: dict[Pair, bool]
    # The territories whose neighbours a file has listed.
    listed: set[int]

    @classmethod
    def of(cls, campaign: Campaign) -> "BorderChoices":
        rows = Border.objects.filter(campaign=campaign).exclude(chosen=None)
        chosen = {
            pair(one, other): bool(is_border)
            for one, other, is_border in rows.values_list("first__number", "second__number", "chosen")
        }
        listed = campaign.territories.filter(neighbours_listed=True).values_list("number", flat=True)
        return cls(chosen, set(listed))


def choose(campaign: Campaign, choices: Mapping[Pair, bool | None]) -> None:
    """Adds (True) or removes (False) borders, or leaves them to the map (None). They go by territory number."""
    if not choices:
        return
    keys = dict(campaign.territories.values_list("number", "pk"))
    by_keys = {pair(keys[one], keys[other]): chosen for (one, other), chosen in choices.items()}
    _store(campaign, "chosen", by_keys)
    Border.objects.filter(campaign=campaign, drawn=False, chosen=None).delete()


def mark_listed(campaign: Campaign, numbers: Collection[int], listed: bool = True) -> None:
    """Sets `Territory.neighbours_listed`."""
    ordered = sorted(numbers)
    for start in range(0, len(ordered), BATCH):
        campaign.territories.filter(number__in=ordered[start : start + BATCH]).update(
            neighbours_listed=listed
        )
    if ordered:
        Version.touch(campaign.pk)


def redraw(campaign: Campaign, touching: Iterable[Pair]) -> None:
    """Notes which territories' shapes now share a border. They go by primary key."""
    now = {pair(*keys) for keys in touching}
    rows = Border.objects.filter(campaign=campaign).values_list("first", "second", "pk", "drawn", "chosen")
    changes, spent = dict.fromkeys(now, True), []
    for first, second, pk, drawn, chosen in rows:
        if (first, second) not in now and chosen is None:
            spent.append(Border(pk=pk))
        elif drawn == ((first, second) in now):
            changes.pop((first, second), None)
        else:
            changes[first, second] = not drawn
    delete_all(campaign, spent)
    _store(campaign, "drawn", changes)


def _store(campaign: Campaign, column: str, values: Mapping[Pair, bool | None]) -> None:
    """Sets one column of these borders, and adds any that has no row yet. They go by primary key."""
    if not values:
        return
    rows = [
        Border(campaign_id=campaign.pk, first_id=first, second_id=second, **{column: value})
        for (first, second), value in sorted(values.items())
    ]
    Border.objects.bulk_create(
        rows, update_conflicts=True, update_fields=[column], unique_fields=["first", "second"]
    )
    Version.touch(campaign.pk)
