"""Opening a sheet, and storing each step on it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign import limits, names
from campaign.models import Campaign, Master, Player, Version
from campaign.refusal import Refusal
from encounters.game_sheet.rules.conflicts import conflict
from encounters.game_sheet.rules.events import Event, player_of
from encounters.game_sheet.rules.fold import fold
from encounters.game_sheet.rules.start import SheetStart, SideStart, dump_buff, dump_term, sides_of
from encounters.game_sheet.rules.table import Buff, Table
from encounters.models import Sheet
from encounters.presenters.bonuses import Bonus
from encounters.presenters.offers import Offer
from encounters.presenters.standings import Held
from encounters.rules.report import Report, ReportedSide, printed

# When a campaign has all the sheets that it may, one that has been idle this long is deleted to make room.
IDLE = dt.timedelta(days=1)
# This shorter time is enough if no step was ever taken on the sheet, or if a member wants the room.
IDLE_UNUSED = dt.timedelta(minutes=10)


TAPS_KEPT = 50
MOVED_ON = "The sheet had moved on, so that tap was not counted. Check it, and tap again."


class Tap(TypedDict):
    """One item of `Sheet.recent`. For an undo, `step` is the one that was undone."""

    phone: str
    step: Event


class FinishedGame(NamedTuple):
    """A finished sheet's result: as a line to paste, and as values for the record form."""

    line: str
    form_values: dict[str, str | int]


def open_sheet(
    campaign: Campaign,
    sides: list[tuple[Master, Held | None]],
    for_a_member: bool = False,
    players: Mapping[str, Player] | None = None,
    bonuses: Sequence[Bonus] = (),
    offers: Mapping[str, Offer] | None = None,
) -> Sheet:
    """Stores a new sheet for two Masters, each given with their stake. `players` are by their side's letter.

    Each side gets those of the district `bonuses` that its Master has. `offers`, by letter too, say what
    the house rules make of the game.
    """
    a, b = (_side_start(master, stake, campaign.kit) for master, stake in sides)
    for side in (a, b):
        if own := [bonus.district for bonus in bonuses if bonus.holder.number == side["master"]]:
            side["bonuses"] = [(district.name, district.bonus) for district in own]
    start = SheetStart(phases=[], terms=[], a=a, b=b)
    for letter, player in (players or {}).items():
        sides_of(start)[letter]["player"] = player.number
    for letter, offer in (offers or {}).items():
        _note_house_rules(sides_of(start)[letter], offer)
    if for_a_member:
        start["for_a_member"] = True
    if campaign.kit:
        start["phases"] = names.split(campaign.phases)
        start["terms"] = [dump_term(entry.term()) for entry in campaign.kit_entries.all()]
    with transaction.atomic():
        Version.lock(campaign.pk)
        if campaign.sheets.count() >= limits.SHEETS:
            _make_room(campaign, for_a_member)
        return campaign.sheets.create(start=start)


def _side_start(master: Master, stake: Held | None, kit: bool) -> SideStart:
    buff = _buff(stake, kit)
    return SideStart(
        name=master.name,
        master=master.number,
        number=stake.territory.number if stake else None,
        stake=str(stake.territory) if stake else "",
        salted=bool(stake and stake.salted),
        buff=dump_buff(buff) if buff else None,
    )


def _note_house_rules(side: SideStart, offer: Offer) -> None:
    if offer.is_prize(side["number"]):
        side["prize"] = True
    if offer.is_last_stand(side["number"]):
        side["last_stand"] = True
    if offer.extra_soulstones:
        side["extra_soulstones"] = offer.extra_soulstones


def _buff(stake: Held | None, kit: bool) -> Buff | None:
    if not stake or stake.salted or not stake.holder:
        return None
    land = stake.territory
    grants = land.grants.name if kit and land.grants else ""
    if not (land.buff or grants):
        return None
    return Buff(land.buff, land.duration, land.then, land.until, grants, land.rank)


def _make_room(campaign: Campaign, for_a_member: bool) -> None:
    """Deletes the sheet that will be missed least. Refuses if none can be spared.

    While members have no more than half of the sheets, only a visitor's is deleted, and a member always gets one.
    """
    sheets = campaign.sheets.only("campaign")
    visitors = sheets.exclude(start__has_key="for_a_member")
    members_have_most = 2 * visitors.count() < limits.SHEETS
    spare = _idlest(sheets if members_have_most else visitors, for_a_member)
    if not spare and for_a_member:
        spare = visitors.filter(counter=0).last() or visitors.last()
    if spare:
        spare.delete()
        return
    full = f"A campaign can have at most {limits.SHEETS} sheets in use."
    if for_a_member:
        raise Refusal("limit", f"{full} Try again in ten minutes.")
    raise Refusal("limit", f"{full} A member who signs in can make room, or try tomorrow.")


def _idlest(sheets: QuerySet[Sheet], for_a_member: bool) -> Sheet | None:
    """The sheet that has been idle longest, an unused one if there is one. None if all are in use."""
    now = timezone.now()
    unused = sheets.filter(counter=0, touched__lt=now - IDLE_UNUSED)
    idle = sheets.filter(touched__lt=now - (IDLE_UNUSED if for_a_member else IDLE))
    return unused.last() or idle.last()


def table_of(sheet: Sheet) -> Table:
    return fold(sheet.start, sheet.events, stored=len(sheet.events))


def step(sheet: Sheet, seen: int | None, event: Mapping[str, object], phone: str = "") -> None:
    """Stores an event, or an undo, unless it conflicts with a step that its page had not shown.

    `seen` is the counter that the page showed. A `phone`'s own steps never conflict with each other.
    """
    taken = cast(Event, event)
    _check_conflicts(sheet, seen, taken, phone)
    events = _events_after(sheet, taken)
    changed = sheet.events[-1] if taken["do"] == "undo" else taken
    # Who played is left out: no conflict depends on it, and a name must be in as few places as can be.
    brief = cast(Event, {name: value for name, value in changed.items() if not name.endswith("_player")})
    recent = [*sheet.recent, Tap(phone=phone, step=brief)][-TAPS_KEPT:]
    unchanged = Sheet.objects.filter(pk=sheet.pk, counter=sheet.counter)
    if not unchanged.update(events=events, recent=recent, counter=sheet.counter + 1, touched=timezone.now()):
        raise Refusal("stale", MOVED_ON)


def _check_conflicts(sheet: Sheet, seen: int | None, event: Event, phone: str) -> None:
    # Adding a figure does not depend on anything that the other player may have done meanwhile.
    if seen == sheet.counter or event["do"] == "figure":
        return
    if seen is None or not 0 < sheet.counter - seen <= len(sheet.recent):
        raise Refusal("stale", MOVED_ON)
    if event["do"] != "undo" and sheet.events and sheet.events[-1]["do"] == "finish":
        raise Refusal("stale", "The other phone had just finished the game. Undo that to play on.")
    unseen: list[Tap] = sheet.recent[seen - sheet.counter :]
    for tap in unseen:
        if not (phone and tap["phone"] == phone) and (what := conflict(event, tap["step"])):
            message = (
                f"The other phone had just changed {what}, so yours was not counted. Check it, and try again."
            )
            raise Refusal("stale", message)


def _events_after(sheet: Sheet, event: Event) -> list[Event]:
    """What the sheet's events would be after this one. Refuses one that cannot be played."""
    if event["do"] == "undo":
        if not sheet.events:
            raise Refusal("impossible-step", "There is nothing to undo.")
        return sheet.events[:-1]
    # A full sheet can still be finished.
    if len(sheet.events) >= limits.SHEET_EVENTS and event["do"] != "finish":
        raise Refusal("limit", f"A sheet can hold at most {limits.SHEET_EVENTS:,} steps.")
    events = [*sheet.events, event]
    fold(sheet.start, events, stored=len(sheet.events))
    return events


def numbered_report(sheet: Sheet, table: Table) -> Report:
    """The result of a sheet whose game is finished. Its Masters are given by their public numbers."""
    finish = table.finished
    if not finish:
        raise ValueError("The game is not finished.")
    a, b = (
        ReportedSide(start["master"], player_of(finish, letter), start["number"], table.camps[letter].vp)
        for letter, start in sides_of(sheet.start).items()
    )
    return Report(a, b, finish["soulstones"], finish["conceded"])


def report_of(sheet: Sheet, table: Table) -> FinishedGame:
    """The result of a sheet whose game is finished."""
    report, starts = numbered_report(sheet, table), sides_of(sheet.start)
    line = printed(report, {start["master"]: start["name"] for start in starts.values()})
    values: dict[str, str | int] = {
        "date": sheet.created.astimezone(sheet.campaign.zone).date().isoformat(),
        "soulstones": report.soulstones,
        "conceded": report.conceded,
    }
    for letter, side in zip(starts, report.sides, strict=True):
        values[f"{letter}_master"] = side.master
        values[f"{letter}_player"] = side.player
        values[f"{letter}_stake"] = "" if side.stake is None else side.stake
        values[f"{letter}_vp"] = side.vp
    return FinishedGame(line, values)
