"""The stored form of what an import changed. An archive may bring one, so it is checked whenever it is read."""

from typing import Literal

from ninja import Schema

Value = str | int | bool | None
# Some columns of one row. A related row is given by its name, or a Master by their public number.
Values = dict[str, Value]


class RowChange(Schema):
    """Only the columns that differ. A row that the import added has no `before`, and every column in `after`."""

    number: int
    before: Values | None
    after: Values


class PlacedShape(Schema):
    outline: list[list[list[list[int]]]]
    pin: list[int] | None


class MapChange(Schema):
    source: Literal["generated", "imported", "picture"]
    # Of the picture, in map units, if there was one.
    size: tuple[int, int] | None
    # The old shape of each territory whose shape changed, by its number. None where it had none.
    before: dict[int, PlacedShape | None]
    # A digest of those territories' shapes as the import left them.
    after: str


class Trace(Schema):
    masters: list[RowChange] = []
    territories: list[RowChange] = []
    openings: list[RowChange] = []
    rulings: list[RowChange] = []
    # The names of those that the import added.
    factions: list[str] = []
    districts: list[str] = []
    # The numbers of the decrees by which it opened land.
    decrees: list[int] = []
    map: MapChange | None = None
