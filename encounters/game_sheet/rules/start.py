"""A sheet's start, as it is stored in `Sheet.start`: the sides, their buffs and the kit.

Terms and buffs are stored as JSON arrays. Their order is fixed here, so that it cannot change with
the fields of `Term` or `Buff`.
"""

from typing import NotRequired, TypedDict

from encounters.game_sheet.rules.table import Buff
from territories.terms import Term

StoredTerm = tuple[str, str, str, str, str, str]
StoredBuff = tuple[str, str, str, str, str, int]


class SideStart(TypedDict):
    # The Master's name and number.
    name: str
    master: int
    # The stake's number and title. They are None and empty for a landless Master.
    number: int | None
    stake: str
    salted: bool
    buff: StoredBuff | None
    # The number of the player who is expected. A number, so that the name is in as few places as can be.
    player: NotRequired[int]
    # The name and the bonus of each district that the Master held whole.
    bonuses: NotRequired[list[tuple[str, str]]]
    # Each is present only where a house rule made it so.
    prize: NotRequired[bool]
    last_stand: NotRequired[bool]
    extra_soulstones: NotRequired[int]


class SheetStart(TypedDict):
    # These two are empty in a campaign without the kit.
    phases: list[str]
    terms: list[StoredTerm]
    a: SideStart
    b: SideStart
    # Present if a member opened the sheet. One without it counts as a visitor's.
    for_a_member: NotRequired[bool]


def sides_of(start: SheetStart) -> dict[str, SideStart]:
    return {"a": start["a"], "b": start["b"]}


def dump_term(term: Term) -> StoredTerm:
    return term.name, term.kind, term.text, term.effect, term.ending, term.metal


def load_term(stored: StoredTerm) -> Term:
    name, kind, text, effect, ending, metal = stored
    return Term(name=name, kind=kind, text=text, effect=effect, ending=ending, metal=metal)


def dump_buff(buff: Buff) -> StoredBuff:
    return buff.text, buff.duration, buff.then, buff.until, buff.grants, buff.rank


def load_buff(stored: StoredBuff) -> Buff:
    text, duration, then, until, grants, rank = stored
    return Buff(text=text, duration=duration, then=then, until=until, grants=grants, rank=rank)
