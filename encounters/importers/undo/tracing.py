"""Noting what an import changes, in the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from django.db.models import QuerySet

from campaign.digests import digest
from campaign.models import Campaign
from encounters.importers.undo import borders
from encounters.importers.undo.trace import MapChange, MapSource, PlacedShape, RowChange, Trace, Values
from encounters.ledger.book import Book
from encounters.models import Entry, ImportTrace, LogLine, Opening
from territories.maps import store
from territories.models import Picture, Shape
from territories.neighbours import BorderChoices

# Rows by their public numbers.
Numbered = dict[int, Values]
Shapes = dict[int, PlacedShape]


def masters_of(campaign: Campaign) -> Numbered:
    links = ("played_by__number", "crew_of__number")
    return _numbered(campaign.masters.all(), "name", "faction__name", "aliases", "titles", "colour", *links)


def territories_of(campaign: Campaign) -> Numbered:
    return _numbered(
        campaign.territories.all(),
        "name",
        "district__name",
        "buff",
        "duration",
        "then",
        "until",
        "grants__name",
        "rank",
    )


def openings_of(campaign: Campaign) -> Numbered:
    openings = Opening.objects.filter(territory__campaign=campaign)
    return _numbered(openings, "holder__number", "salted", number="territory__number")


def rulings_of(campaign: Campaign) -> Numbered:
    return _numbered(campaign.rulings.all(), "subject", "question", "answer")


def shapes_of(campaign: Campaign) -> Shapes:
    rows = Shape.objects.filter(territory__campaign=campaign).values_list(
        "territory__number", "outline", "pin"
    )
    return {number: PlacedShape.model_construct(outline=outline, pin=pin) for number, outline, pin in rows}


def digest_of(shape: PlacedShape | None) -> str:
    return digest(shape and (shape.outline, shape.pin))[:12]


def _numbered(rows: QuerySet, *columns: str, number: str = "number") -> Numbered:
    return {
        key: dict(zip(columns, values, strict=True)) for key, *values in rows.values_list(number, *columns)
    }


class _State(NamedTuple):
    """All that such an import can change."""

    masters: Numbered
    territories: Numbered
    openings: Numbered
    rulings: Numbered
    factions: set[str]
    districts: set[str]
    players: set[int]
    map_source: str
    shapes: Shapes
    borders: BorderChoices

    @classmethod
    def of(cls, campaign: Campaign) -> "_State":
        return cls(
            masters_of(campaign),
            territories_of(campaign),
            openings_of(campaign),
            rulings_of(campaign),
            set(campaign.factions.values_list("name", flat=True)),
            set(campaign.districts.values_list("name", flat=True)),
            set(campaign.players.values_list("number", flat=True)),
            store.source_of(campaign),
            shapes_of(campaign),
            BorderChoices.of(campaign),
        )


@contextmanager
def traced(book: Book, summary: str) -> Iterator[None]:
    """If the block changes anything, logs it under `summary` with all that is needed to undo it."""
    campaign, lines_before = book.campaign, len(book.lines)
    before, picture = _State.of(campaign), Picture.objects.filter(campaign=campaign).first()
    yield
    after = _State.of(campaign)
    if after == before:
        return
    lost_picture = picture if after.map_source != before.map_source else None
    decrees = campaign.entries.filter(act=Entry.Act.OPEN, recorded__in=book.lines[lines_before:])
    trace = Trace(
        masters=_changes(before.masters, after.masters),
        territories=_changes(before.territories, after.territories),
        openings=_changes(before.openings, after.openings),
        rulings=_changes(before.rulings, after.rulings),
        factions=sorted(after.factions - before.factions),
        districts=sorted(after.districts - before.districts),
        players=sorted(after.players - before.players),
        decrees=list(decrees.values_list("number", flat=True)),
        map=_map_change(before, after, lost_picture),
        borders=borders.changes_between(before.borders, after.borders),
        neighbours_listed=sorted(after.borders.listed - before.borders.listed),
        source_after=cast(MapSource, after.map_source),
        shapes_after={
            number: digest_of(after.shapes.get(number))
            for number in after.territories
            if number not in before.territories or before.shapes.get(number) != after.shapes.get(number)
        },
    )
    ImportTrace.objects.create(
        line=book.log(LogLine.Action.SET_UP, summary),
        changes=trace.model_dump(mode="json", exclude_defaults=True),
        picture=lost_picture.data if lost_picture else None,
    )


def _changes(before: Numbered, after: Numbered) -> list[RowChange]:
    changes = []
    for number, new in after.items():
        old = before.get(number)
        if old is None:
            changes.append(RowChange(number=number, before=None, after=new))
        elif columns := [column for column in new if new[column] != old[column]]:
            was, now = ({column: values[column] for column in columns} for values in (old, new))
            changes.append(RowChange(number=number, before=was, after=now))
    return changes


def _map_change(before: _State, after: _State, picture: Picture | None) -> MapChange | None:
    """New territories' shapes are left out, unless the map as a whole is a new one."""
    old = {
        number: before.shapes.get(number)
        for number in before.territories
        if before.shapes.get(number) != after.shapes.get(number)
    }
    if not old and before.map_source == after.map_source:
        return None
    size = (picture.width, picture.height) if picture else None
    return MapChange.model_validate({"source": before.map_source, "size": size, "before": old})
