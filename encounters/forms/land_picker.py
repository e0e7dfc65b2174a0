"""A list in which to tick any number of territories, and whole districts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from html import escape
from typing import NamedTuple

from django import forms
from django.utils.safestring import SafeString

from campaign import names
from encounters.ledger.derive import batches
from encounters.presenters.moment import Moment
from territories.models import District, Territory

# Land in no district is folded in groups of this many. A list that is no longer than `SHORT` starts unfolded.
GROUP_SIZE = 50
SHORT = 15


class TicksField(forms.TypedMultipleChoiceField):
    """Numbers, from boxes that `land_groups` draws."""

    default_error_messages = {"invalid_choice": "One of those is no longer in the campaign. Check the list."}

    def __init__(self, numbers: Iterable[int]) -> None:
        super().__init__(coerce=int, required=False, widget=forms.CheckboxSelectMultiple)
        self.offered = set(map(str, numbers))

    def valid_value(self, value: str) -> bool:
        """Django would search its choices once for each tick."""
        return value in self.offered


class LandGroup(NamedTuple):
    """One fold of the list."""

    title: str
    district: District | None
    is_district_ticked: bool
    is_open: bool
    size: int
    boxes: SafeString


def land_groups(today: Moment, territories: Collection[str], districts: Collection[str]) -> list[LandGroup]:
    """`territories` and `districts` are the values of the boxes that are ticked."""
    groups = []
    for title, district, land in _divided(today):
        is_ticked = bool(district and str(district.pk) in districts)
        has_a_tick = is_ticked or any(str(territory.number) in territories for territory in land)
        # Written here, because a template is slow for every territory of a large map.
        boxes = "".join(_box(today, territory, str(territory.number) in territories) for territory in land)
        is_open = has_a_tick or len(today.cast.territories) <= SHORT
        groups.append(LandGroup(title, district, is_ticked, is_open, len(land), SafeString(boxes)))
    return groups


def _divided(today: Moment) -> Iterator[tuple[str, District | None, list[Territory]]]:
    by_district = defaultdict(list)
    for _, territory in sorted(today.cast.territories.items()):
        by_district[territory.district].append(territory)
    for district in sorted(filter(None, by_district), key=lambda district: names.sort_key(district.name)):
        yield district.name, district, by_district[district]
    rest = by_district.get(None, [])
    for land in batches(rest, GROUP_SIZE):
        if len(rest) > GROUP_SIZE:
            yield f"#{land[0].number} to #{land[-1].number}", None, land
        else:
            yield "In no district" if len(by_district) > 1 else "All the land", None, land


def _box(today: Moment, territory: Territory, is_ticked: bool) -> str:
    if holding := today.board.holdings.get(territory.number):
        state = today.cast.names.get(holding.holder, "unclaimed") + (", salted" if holding.salted else "")
    else:
        state = "not open"
    return (
        f'<label><input type="checkbox" name="territory" value="{territory.number}"{" checked" if is_ticked else ""}>'
        f"<span>{escape(str(territory))} <small>{escape(state)}</small></span></label>"
    )
