"""Colouring the map: by Master, by faction, or by the holder's player."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from django.db.models import BigIntegerField, F, Subquery

from campaign import names
from campaign.colours import nth_colour
from campaign.models import Faction, Master, Player
from campaign.templatetags.campaign_tags import percent
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.presenters.bonuses import districts_with_bonuses, territories_of
from encounters.presenters.moment import Moment
from encounters.rules.control import control
from encounters.rules.values import Holding
from territories.maps import store
from territories.maps.document import LegendLine, PaintedMap
from territories.maps.draw import Paint, Tint
from territories.maps.inks import TEXTURES

COLOURINGS = ("master", "faction", "player")
# Words that give no letter to a name's initials.
HONORIFICS = {"the", "dr", "prof", "of", "du", "la"}
NO_GROUP_COLOUR = "#c9c4b8"

# What the Masters who share a tint have in common.
Group = Master | Faction | Player


def paint_map(moment: Moment, by: str = "master", site: str = "") -> PaintedMap:
    """The map at this moment, painted by one of `COLOURINGS`.

    `site` goes before each link, for a map that is seen away from the site.
    """
    cast = moment.cast
    tints = legend_tints(moment, by)
    changed, changed_on = _last_changes(moment)
    paints, with_bonus = [], territories_of(moment.bonuses)
    for number, holding in sorted(moment.board.holdings.items()):
        paint = paint_of(cast, number, holding, tints)
        paints.append(
            paint._replace(url=site + paint.url, changed=paint.pk in changed, has_bonus=number in with_bonus)
        )
    subtitle = f"Who held the land {moment.label}" if moment.is_past else "Who holds the land"
    if changed_on and not moment.is_past:
        subtitle += f", last changed {changed_on}"
    plan = store.plan_of(cast.campaign)
    has_bonuses = bool(districts_with_bonuses(cast))
    return PaintedMap(cast.campaign.name, subtitle, plan, paints, _legend(paints), changed_on, has_bonuses)


def paint_of(cast: Cast, number: int, holding: Holding, tints: Mapping[int, Tint]) -> Paint:
    territory = cast.territories[number]
    return Paint(
        pk=territory.pk,
        number=number,
        name=territory.name,
        url=territory.get_absolute_url(),
        holder=cast.names.get(holding.holder, ""),
        tint=None if holding.holder is None else tints.get(holding.holder),
        salted=holding.salted,
    )


def legend_tints(moment: Moment, by: str) -> dict[int, Tint]:
    """As `tints_of`, named as the legend names them: a Master with their usual player."""
    tints = tints_of(moment, by)
    if by != "master":
        return tints
    return {pk: tint._replace(name=moment.cast.masters[pk].label) for pk, tint in tints.items()}


def _legend(paints: list[Paint]) -> list[LegendLine]:
    """Each tint on the map with its control, the largest first."""
    counted = Counter[Tint]()
    for paint in paints:
        if paint.tint:
            # Adding 0 still lists a tint whose land is all salted.
            counted[paint.tint] += 0 if paint.salted else 1
    ordered = sorted(counted, key=lambda tint: (-counted[tint], names.sort_key(tint.name)))
    return [LegendLine(tint, percent(control(counted[tint], len(paints)))) for tint in ordered]


def tints_of(moment: Moment, by: str) -> dict[int, Tint]:
    """Each Master's tint, by primary key. Masters of one faction, or with one player, share it."""
    group_of = _groups(moment, by)
    groups = sorted({group for group in group_of.values() if group}, key=lambda group: group.pk)
    no_group = "No faction" if by == "faction" else "Not yet played"
    tints: dict[Group | None, Tint] = {None: Tint("none", no_group, "–", NO_GROUP_COLOUR, 0)}
    for place, (group, letters) in enumerate(
        zip(groups, initials(group.name for group in groups), strict=True), 1
    ):
        # A faction has no number of its own, and a player has no colour.
        number = place if isinstance(group, Faction) else group.number
        own_colour = "" if isinstance(group, Player) else group.colour
        texture = (number - 1) % len(TEXTURES)
        tints[group] = Tint(str(number), group.name, letters, own_colour or nth_colour(number), texture)
    return {pk: tints[group_of.get(pk)] for pk in moment.cast.masters}


def _groups(moment: Moment, by: str) -> Mapping[int, Group | None]:
    """Each Master's group, by the Master's primary key."""
    if by == "faction":
        return {pk: master.faction for pk, master in moment.cast.masters.items()}
    if by == "player":
        players = player_of_each_master(moment.cast, moment.position)
        return {master: moment.cast.players.get(player) for master, player in players.items()}
    return moment.cast.masters


def initials(of: Iterable[str]) -> list[str]:
    """Two letters for each name where that can tell them apart, and never the same twice."""
    chosen = []
    taken = set()
    for name in of:
        letters = next(letters for letters in _possible_initials(name) if letters.casefold() not in taken)
        chosen.append(letters)
        taken.add(letters.casefold())
    return chosen


def _possible_initials(name: str) -> Iterator[str]:
    """Best first, and without end. For "Lady Justice": LJ, La, Ld, Ly and so on, and then L1, L2…"""
    all_words = names.words(name)
    words = [word for word in all_words if word not in HONORIFICS] or all_words or ["?"]
    first, other_letters = words[0][0].upper(), "".join(words)[1:]
    if not other_letters:
        yield first
    for word in reversed(words[1:]):
        yield first + word[0].upper()
    for letter in other_letters:
        yield first + letter
    for number in count(1):
        yield f"{first}{number}"


def short_date(date: dt.date) -> str:
    """A date as a map or a chart prints it: 8 Mar 2021."""
    return f"{date.day} {date:%b %Y}"


def _last_changes(moment: Moment) -> tuple[set[int], str]:
    """The primary keys of the territories that changed on the last day when any did, and that day."""
    campaign = moment.cast.campaign
    latest_first = moment.so_far(campaign.changes.order_by("-position"))
    day_starts = latest_first.values(day=F("position") - F("position") % order.PLACES_A_DAY)
    start = Subquery(day_starts[:1], output_field=BigIntegerField())
    changes = campaign.changes.filter(position__gte=start, position__lt=start + order.PLACES_A_DAY)
    positions = dict(moment.so_far(changes).order_by().values_list("territory", "position"))
    if not positions:
        return set(), ""
    return set(positions), short_date(order.date_at(max(positions.values())))
