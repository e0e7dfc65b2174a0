"""Someone's land, picked out on a small map."""

from collections.abc import Iterable

from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign, Master, Player
from encounters.presenters.standings import Held
from territories.maps import picture, store
from territories.maps.draw import Paint, Tint
from territories.maps.inset import inset


def small_map(campaign: Campaign, land: Iterable[Held], whose: Master | Player) -> SafeString | None:
    """None if there is no land, or the campaign has no map."""
    paints = [plain_paint(held) for held in land]
    if not paints or not (plan := store.plan_of(campaign)):
        return None
    return mark_safe(inset(plan, paints, f"{whose}'s land on the map", picture.address(campaign, plan)))


def plain_paint(held: Held) -> Paint:
    """In its holder's colour, with no link, initials or texture."""
    territory, holder = held.territory, held.holder
    tint = plain_tint(holder) if holder else None
    return Paint(
        territory.pk, territory.number, territory.name, "", tint.name if tint else "", tint, held.salted
    )


def plain_tint(master: Master) -> Tint:
    return Tint(str(master.number), master.name, initials="", colour=master.colour, texture=0)
