"""The stored form of what an import changed. An archive may bring one, so it is checked whenever it is read."""

from typing import Annotated, Literal

from ninja import Field, Schema

from campaign.refusal import Refusal

Value = str | int | bool | None
# Some columns of one row. A related row is given by its name, or a Master or a player by their public number.
Values = dict[str, Value]
Number = Annotated[int, Field(ge=0, lt=10**9)]
MapSource = Literal["generated", "imported", "picture"]

# Every other column holds text.
COLUMN_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("faction__name", "district__name", "grants__name"), (str, type(None))),
    **dict.fromkeys(("holder__number", "played_by__number", "crew_of__number"), (int, type(None))),
    "rank": (int,),
    "salted": (bool,),
}


class RowChange(Schema):
    """Only the columns that differ. A row that the import added has no `before`, and every column in `after`."""

    number: Number
    before: Values | None
    after: Values


class PlacedShape(Schema):
    outline: list[list[list[list[int]]]]
    pin: list[int] | None


class MapChange(Schema):
    """The map as it was before the import."""

    source: MapSource
    # Of the picture, in map units, if there was one.
    size: tuple[Number, Number] | None
    # The old shape of each territory whose shape changed, by its number. None where it had none.
    before: dict[Number, PlacedShape | None]


class BorderChange(Schema):
    """What was chosen for one border, as `Border.chosen` has it."""

    between: tuple[Number, Number]
    before: bool | None
    after: bool | None


class Trace(Schema):
    masters: list[RowChange] = []
    territories: list[RowChange] = []
    openings: list[RowChange] = []
    rulings: list[RowChange] = []
    # The names of those that the import added.
    factions: list[str] = []
    districts: list[str] = []
    # The numbers of the players that it added. Their names are not kept, so anonymising has none to take out.
    players: list[Number] = []
    # The numbers of the decrees by which it opened land.
    decrees: list[Number] = []
    map: MapChange | None = None
    # The map as the import left it: its source, and a digest of each shape that it gave or changed.
    source_after: MapSource = "generated"
    shapes_after: dict[Number, str] = {}
    borders: list[BorderChange] = []
    # The numbers of the territories whose neighbours it was the first file to give.
    neighbours_listed: list[Number] = []

    @classmethod
    def read(cls, stored: object) -> "Trace":
        """Raises if it is not one. The lengths of its values are checked when they are put back, as any edit's are."""
        if not isinstance(stored, dict):
            raise Refusal("unreadable", "It does not say what the import changed.")
        trace = cls.model_validate(stored)
        for change in (*trace.masters, *trace.territories, *trace.openings, *trace.rulings):
            for column, value in (change.before or {}).items():
                if type(value) not in COLUMN_TYPES.get(column, (str,)):
                    raise Refusal("unreadable", "Its values do not agree with each other.")
        return trace
