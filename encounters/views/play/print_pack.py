"""The pack to print for club night."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.forms import posted_id
from campaign.models import Campaign, Master
from campaign.qr import campaign_qr_context
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Programme
from encounters.presenters.nights import next_night
from encounters.presenters.offers import Offer
from encounters.presenters.standings import Held, holdings
from encounters.rules import staking
from encounters.views.common.map_context import poster_context

RESULT_SLIPS = 8
# Blank ones, however many are filled in for the next night's tables.
SPARE_SLIPS = 2


class Realm(NamedTuple):
    master: Master
    land: list[Held]
    # Under the borders rule: what they may stake against each neighbour, and their prizes if those are not all.
    fronts: Sequence[tuple[Master, list[int]]] = ()
    prizes: Sequence[int] = ()
    faces_last_stand: bool = False


def _realms(moment: Moment) -> list[Realm]:
    all_land = holdings(moment)
    active = [master for master in moment.cast.masters.values() if not master.retired_on]
    return [_realm(moment, master, [held for held in all_land if held.holder == master]) for master in active]


def _realm(moment: Moment, master: Master, land: list[Held]) -> Realm:
    board, rules, offer = moment.board, moment.rules, Offer.at(moment, master)
    realm = Realm(master, land, faces_last_stand=bool(land) and offer.is_last_stand(land[0].territory.number))
    if not rules.borders:
        return realm
    neighbours = moment.cast.neighbours
    adjoining = staking.adjoining(board, neighbours, master.pk)
    fronts = [
        (other, staking.stakeable_land(board, rules, master.pk, pk, neighbours))
        for pk, other in moment.cast.masters.items()
        if pk in adjoining and not other.retired_on
    ]
    prizes = offer.choices.prizes
    return realm._replace(fronts=fronts, prizes=prizes if len(prizes) < board.held[None] else ())


@reader_required
def print_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    asked = posted_id(request.GET.get("night", ""))
    night = get_object_or_404(campaign.nights, number=asked) if asked else next_night(campaign)
    programme = Programme(moment, night) if night else None
    to_play = programme.to_play if programme else []
    context = {
        **poster_context(moment),
        **campaign_qr_context(request, campaign),
        "realms": _realms(moment),
        "rules": moment.rules,
        "most_extra_soulstones": staking.MOST_EXTRA_SOULSTONES,
        "prizes": [held for held in holdings(moment) if not held.holder]
        if moment.rules.allows_prizes
        else [],
        "programme": programme,
        "slips": [*to_play, *[None] * max(RESULT_SLIPS - len(to_play), SPARE_SLIPS)],
    }
    return render(request, "encounters/play/print_pack.html", context)
