"""Colouring the map: by Master, by faction, or by whoever last played the holder."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import BigIntegerField, F, OuterRef, Subquery

from campaign import names
from campaign.colours import nth_colour
from campaign.templatetags.campaign_tags import percent
from encounters.ledger import order, state
from encounters.presenters.moment import Moment
from encounters.rules.control import control
from territories.maps import store
from territories.maps.document import LegendLine, PaintedMap
from territories.maps.draw import Paint, Tint
from territories.maps.inks import TEXTURES

COLOURINGS = ("master", "faction", "player")
HONORIFICS = {"the", "dr", "prof", "of", "du", "la"}


def paint_map(moment: Moment, by: str = "master", site: str = "") -> PaintedMap:
    """`site` goes before each link, for a map that is seen away from the site."""
    cast, board = moment.cast, moment.board
    tints = tints_of(moment, by)
    changed, changed_on = _last_changes(moment)
    paints, counted = [], Counter[Tint]()
    for number, (holder, salted) in sorted(board.holdings.items()):
        land, tint = cast.territories[number], tints.get(holder)
        url, name = site + land.get_absolute_url(), cast.names.get(holder or 0, "")
        paints.append(Paint(land.pk, number, land.name, url, name, tint, salted, land.pk in changed))
        if tint:
            counted[tint] += not salted
    legend = [
        LegendLine(tint, percent(control(count, len(paints))))
        for tint, count in sorted(counted.items(), key=lambda each: (-each[1], each[0].name.casefold()))
    ]
    subtitle = f"Who held the land {moment.label}" if moment.is_past else "Who holds the land"
    if changed_on and not moment.is_past:
        subtitle += f", last changed {changed_on}"
    return PaintedMap(cast.campaign.name, subtitle, store.plan_of(cast.campaign), paints, legend, changed_on)


def tints_of(moment: Moment, by: str) -> dict[Any, Tint]:
    """Each Master's tint."""
    masters = moment.cast.masters
    if by == "faction":
        groups: dict[int, Any] = {pk: master.faction for pk, master in masters.items()}
    else:
        groups = _last_players(moment) if by == "player" else dict(masters)
    distinct = sorted({group for group in groups.values() if group}, key=lambda group: group.pk)
    tints: dict[Any, Tint] = {
        None: Tint("none", "No faction" if by == "faction" else "Not yet played", "–", "#c9c4b8", 0)
    }
    for place, (group, letters) in enumerate(
        zip(distinct, initials(g.name for g in distinct), strict=True), 1
    ):
        number = getattr(group, "number", place)
        colour = getattr(group, "colour", "") or nth_colour(number)
        tints[group] = Tint(str(number), group.name, letters, colour, (number - 1) % len(TEXTURES))
    return {pk: tints[groups.get(pk)] for pk in masters}


def initials(of: Iterable[str]) -> list[str]:
    """Two letters for each name where that can tell them apart, and never the same twice."""
    taken: dict[str, str] = {}
    for name in of:
        words = [word for word in names.words(name) if word not in HONORIFICS] or names.words(name) or ["?"]
        first = words[0][0].upper()
        tries = [first + word[0].upper() for word in words[:0:-1]] + [
            first + letter for letter in "".join(words)[1:]
        ]
        spare = (f"{first}{n}" for n in range(1, 2 + len(taken)))
        letters = next((t for t in tries or [first] if t.casefold() not in taken), None)
        letters = letters or next(t for t in spare if t.casefold() not in taken)
        taken[letters.casefold()] = letters
    return list(taken.values())


def _last_changes(moment: Moment) -> tuple[set[int], str]:
    """The territories that changed on the last day of play, and that day."""
    campaign = moment.cast.campaign
    days = (
        moment.so_far(state.games(campaign))
        .reverse()
        .values(day=F("position") - F("position") % order.PLACES_A_DAY)
    )
    start = Subquery(days[:1], output_field=BigIntegerField())
    changes = moment.so_far(
        campaign.changes.filter(position__gte=start, position__lt=start + order.PLACES_A_DAY)
    )
    changed = dict(changes.order_by().values_list("territory", "position"))
    day = order.date_at(max(changed.values())) if changed else None
    return set(changed), f"{day.day} {day:%b %Y}" if day else ""


def _last_players(moment: Moment) -> dict[int, Any]:
    cast = moment.cast
    latest = {}
    for side in "ab":
        games = (
            moment.so_far(state.games(cast.campaign)).filter(**{f"{side}_master": OuterRef("pk")}).reverse()
        )
        latest[f"{side}_at"] = Subquery(games.values("position")[:1])
        latest[f"{side}_by"] = Subquery(games.values(f"{side}_player")[:1])
    rows = cast.campaign.masters.annotate(**latest).values_list("pk", *latest)
    return {pk: cast.players.get(a if (a_at or 0) > (b_at or 0) else b) for pk, a_at, a, b_at, b in rows}
