"""The pictures that a chat shows for a link, and that a reader can save."""

import datetime as dt

from django.http import Http404, HttpRequest, HttpResponse

from campaign.access import reader_required
from campaign.drawing.response import png_response
from campaign.models import Campaign
from encounters.models import Entry
from encounters.presenters.cards.campaigns import campaign_card
from encounters.presenters.cards.card import Card
from encounters.presenters.cards.drawing import as_drawing
from encounters.presenters.cards.games import game_card
from encounters.presenters.cards.masters import master_card
from encounters.presenters.cards.recaps import recap_card
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import recap_of
from encounters.presenters.receipts import receipts
from encounters.presenters.standings import standings
from encounters.views.common.lookups import entry_or_404
from encounters.views.common.moments import at_a_moment
from territories.maps import picture, store


@at_a_moment
def of_campaign(request: HttpRequest, moment: Moment) -> HttpResponse:
    return _drawn(request, moment.cast.campaign, campaign_card(moment))


@reader_required
def of_game(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry, today = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number), Moment.today(campaign)
    (receipt,) = receipts(today.cast, [entry], today)
    return _drawn(request, campaign, game_card(receipt))


@reader_required
def of_master(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    today = Moment.today(campaign)
    standing = next((row for row in standings(today) if row.master.number == number), None)
    if not standing:
        raise Http404
    return _drawn(request, campaign, master_card(today, standing))


@reader_required
def of_recap(request: HttpRequest, campaign: Campaign, day: dt.date) -> HttpResponse:
    if not (recap := recap_of(campaign, day, Moment.today(campaign))):
        raise Http404
    return _drawn(request, campaign, recap_card(recap))


def _drawn(request: HttpRequest, campaign: Campaign, card: Card) -> HttpResponse:
    plan = store.plan_of(campaign)
    return png_response(request, as_drawing(card, plan, picture.embedded(campaign, plan)))
