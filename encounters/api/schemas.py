"""The shapes of the API's JSON. `docs/reference.md` promises these keys."""

import datetime as dt
from typing import Annotated, Generic, Literal, TypeVar

from ninja import Field, Schema

from campaign import limits

Item = TypeVar("Item")
Whole = Annotated[int, Field(strict=True, ge=0, le=10**9)]


class Page(Schema, Generic[Item]):
    items: list[Item]
    count: int


class Paging(Schema):
    limit: int = Field(100, ge=1, le=2000, description="How many to return")
    offset: int = Field(0, ge=0, le=10**9, description="How many to pass over")
    as_of: dt.date | None = Field(None, description="As it stood at the end of this day")


class PagingOfStandings(Paging):
    by: str = Field("master", description="What to rank: master, player or faction")


class Error(Schema):
    code: str
    message: str
    field: str


class Standing(Schema):
    rank: int
    master: str
    master_id: int
    faction: str
    held: int
    salted: int
    counted: int
    control: float
    played: int
    won: int
    drawn: int
    lost: int
    vp_for: int
    vp_against: int
    played_by: str | None


class PlayerStanding(Schema):
    rank: int
    player: str
    player_id: int
    masters: list[str]
    held: int
    salted: int
    counted: int
    control: float
    played: int
    won: int
    drawn: int
    lost: int
    vp_for: int
    vp_against: int


class FactionStanding(Schema):
    rank: int
    faction: str
    masters: list[str]
    held: int
    salted: int
    counted: int
    control: float
    played: int
    won: int
    drawn: int
    lost: int
    vp_for: int
    vp_against: int


class Territory(Schema):
    number: int
    name: str
    district: str
    buff: str
    holder: str | None
    salted: bool
    neighbours: list[int]


class Side(Schema):
    master: str
    master_id: int
    player: str
    player_id: int
    stake: int | None
    vp: int
    lapsed: bool
    # An answer that was kept for an Idempotency-Key may be older than these two.
    last_stand: bool = False
    prize: bool = False


class Encounter(Schema):
    number: int
    date: dt.date
    soulstones: int
    outcome: Literal["a", "b", "draw"]
    conceded: Literal["a", "b"] | None
    void: bool
    a: Side
    b: Side
    line: str
    night: int | None


class Recorded(Encounter):
    receipt: str
    warnings: list[str]


class TableSide(Schema):
    master: str
    player: str | None
    stake: int | None


class Table(Schema):
    number: int
    a: TableSide
    b: TableSide
    encounter: int | None


class Night(Schema):
    number: int
    date: dt.date
    title: str
    soulstones: int
    notes: str
    sitting_out: list[str]
    tables: list[Table]


class Notice(Schema):
    id: int
    date: dt.date
    title: str
    text: str
    pinned: bool


class Challenge(Schema):
    number: int
    status: Literal["sent", "accepted", "played", "declined", "withdrawn", "expired", "cancelled"]
    sent_on: dt.date
    expires_on: dt.date
    soulstones: int
    a: TableSide
    b: TableSide
    night: int | None
    table: int | None
    encounter: int | None


class NewSide(Schema):
    master: str | None = Field(None, max_length=limits.LINE, description="A name or alias; or give master_id")
    master_id: Whole | None = None
    player: str | None = Field(
        None, max_length=limits.LINE, description="A new name adds a player; or give player_id"
    )
    player_id: Whole | None = None
    stake: Whole | None = Field(None, description="A territory's number: the Master's own, or a prize")
    vp: Whole


class NewEncounter(Schema):
    line: str | None = Field(None, description="A one-line report. Or give a, b and soulstones")
    date: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")] | None = Field(
        None, description="Like 2021-03-17. Default: today"
    )
    soulstones: Whole | None = None
    a: NewSide | None = None
    b: NewSide | None = None
    conceded: Literal["a", "b"] | None = None
    notes: str = ""
    allow_repeat: bool = Field(False, description="Record it although the same game is already there")
