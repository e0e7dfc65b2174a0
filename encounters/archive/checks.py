"""An archive is input like any other: what it holds is checked before a page can show it."""

from django.db import models
from django.db.models import Max, QuerySet

from campaign import dates, limits, names
from campaign.models import Campaign, Named, Version
from campaign.photos.stored import size_of_stored
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import UNSTORABLE
from encounters.archive import overruns
from encounters.archive.challenge_checks import check_challenges
from encounters.archive.night_checks import check_nights
from encounters.archive.photo_checks import check_photos
from encounters.archive.proclamation_checks import check_proclamations
from encounters.game_sheet import storage
from encounters.importers.undo.trace import Trace
from encounters.ledger import order
from encounters.models import Entry, ImportTrace, LogLine, Notice, Revision, Sheet
from encounters.models.opening import RuleValues
from encounters.rules import settings
from territories.maps.placing import check_shape
from territories.models import Picture, Shape


def cleaned(field: models.Field, value: object) -> object:
    """A value from the file as its column stores it. Raises if the column's own validation refuses it."""
    # The database decides whether a column may be empty, and `check_row` looks inside JSON.
    is_empty = value is None or (value == "" and field.empty_strings_allowed)
    if is_empty or isinstance(field, models.JSONField):
        return value
    if isinstance(field, models.BooleanField) and isinstance(value, bool):
        return value
    if isinstance(value, str):
        value = overruns.mended(field, value)
        if UNSTORABLE.search(value):
            raise Refusal("unreadable", "It holds a control character.")
        if len(value) > limits.TEXT and overruns.is_kept_whole(field):
            return value
    return field.clean(value, None)


def check_row(row: models.Model) -> None:
    """Checks what no single column can, and works out a name's key afresh. Raises if the row could break a page."""
    if isinstance(row, Named):
        row.key = names.key(row.name)
    elif isinstance(row, Shape):
        check_shape(row.outline, row.pin, "this territory")
    elif isinstance(row, Sheet):
        # Playing the sheet through raises if its events make no sense.
        table = storage.table_of(row)
        if table.finished:
            storage.report_of(row, table)
    elif isinstance(row, ImportTrace):
        _check_trace(row)
    elif isinstance(row, Picture):
        size_of_stored(Source("its picture", bytes(row.data)))
    if isinstance(row, RuleValues):
        settings.check(row.house_rules())
    if not _values_agree(row):
        raise Refusal("unreadable", "Its values do not agree with each other.")


def _check_trace(row: ImportTrace) -> None:
    old_map = Trace.read(row.changes).map
    for shape in old_map.before.values() if old_map else ():
        if shape:
            check_shape(shape.outline, shape.pin, "a territory")
    if row.picture is not None:
        size_of_stored(Source("its picture", bytes(row.picture)))
    if old_map and (old_map.source == "picture") != (
        row.picture is not None and min(old_map.size or (0,)) > 0
    ):
        raise Refusal("unreadable", "Its values do not agree with each other.")


def _values_agree(row: models.Model) -> bool:
    if isinstance(row, Named):
        return bool(row.key)
    if isinstance(row, Entry | Revision):
        return row.date >= dates.EARLIEST and order.date_at(row.position) == row.date
    if isinstance(row, LogLine):
        return row.number is None or row.kind in Entry.Kind.values
    if isinstance(row, Notice):
        return bool(row.title)
    if isinstance(row, Version):
        return all(type(last) is int and 0 <= last < 10**9 for last in row.numbers.values())
    return True


def check_campaign(campaign: Campaign) -> None:
    """Checks a campaign once all its rows are in: its size, and that no public number could be given out again."""
    for rows, limit, what in (
        (campaign.masters, limits.MASTERS, "Masters"),
        (campaign.territories, limits.TERRITORIES, "territories"),
        (campaign.nights, limits.NIGHTS, "nights"),
        (campaign.awards, limits.AWARDS, "awards"),
        (campaign.notices, limits.NOTICES, "notices"),
    ):
        if rows.count() > limit:
            raise Refusal("limit", f"A campaign can have at most {limit:,} {what}.")
    check_nights(campaign)
    check_proclamations(campaign)
    check_challenges(campaign)
    check_photos(campaign)
    _check_links(campaign)
    _check_borders(campaign)
    numbered: dict[str, QuerySet[models.Model]] = {
        **{kind: campaign.entries.filter(kind=kind) for kind in Entry.Kind.values},
        "master": campaign.masters.all(),
        "player": campaign.players.all(),
        "ruling": campaign.rulings.all(),
        "award": campaign.awards.all(),
        "night": campaign.nights.all(),
        "challenge": campaign.challenges.all(),
        "notice": campaign.notices.all(),
        "battle report": campaign.battlereports.all(),
        "picture": campaign.photos.all(),
    }
    last_given = Version.objects.filter(campaign=campaign).values_list("numbers", flat=True).first()
    for kind, numbered_rows in numbered.items():
        highest = numbered_rows.aggregate(highest=Max("number"))["highest"] or 0
        if last_given is None or highest > last_given.get(kind, 0):
            raise Refusal(
                "unreadable",
                f"It has {kind} {highest}, whose number was never given out.",
            )


def _check_links(campaign: Campaign) -> None:
    """Each Master's usual player, and whose separate crew they are."""
    # This also finds a loop, and a Master who is their own crew.
    if crew := campaign.masters.filter(crew_of__crew_of__isnull=False).first():
        raise Refusal("unreadable", f"Its {crew} is a separate crew of a separate crew.")
    for link in ("crew_of", "played_by"):
        linked = campaign.masters.exclude(**{link: None})
        if stray := linked.exclude(**{f"{link}__campaign": campaign}).first():
            raise Refusal("unreadable", f"Its {stray} is linked to someone in another campaign.")


def _check_borders(campaign: Campaign) -> None:
    if campaign.borders.exclude(first__campaign=campaign, second__campaign=campaign).exists():
        raise Refusal("unreadable", "It has a border with a territory of another campaign.")
