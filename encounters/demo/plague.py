"""The demo's decree on a whole district, its notice, and the season's last day."""

import datetime as dt
from functools import partial

from campaign.models import Campaign
from campaign.services.campaigns import change_settings
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.ledger import state
from encounters.rules.values import Act
from encounters.services.ledger_change import NO_TERMS
from encounters.services.notices import save_notice
from encounters.services.proclamations import Draft, proclaim

AUTHOR = "the demo"
DISTRICT = "Downtown"
TITLE = "Grey cough closes Downtown"
TEXT = """\
It began with a cab horse, and by Sunday it had the cabman, his fare and most of the second row of the theatre. \
The doctors agree on nothing but their fee.

By order, **every street in Downtown is salted**. Those who hold land there keep it, and much good may it do them: \
stake it and win, and the chalk cross comes off the door."""


def add_plague(campaign: Campaign) -> None:
    """It strikes on the day after the last night but two, so that some of the land has been won back since."""
    days = state.games(campaign).order_by("-date").values_list("date", flat=True).distinct()
    date = days[2] + dt.timedelta(days=1)
    edit = Edit({"date": date, "title": TITLE, "text": TEXT, "pinned": False})
    notice = campaign.notices.get(pk=perform(partial(save_notice, edit=edit), campaign, AUTHOR).outcome.pk)
    district = campaign.districts.get(name=DISTRICT)
    draft = Draft(Act.SALT, date, "The grey cough", districts=[district.pk], notice=notice.number)
    perform(partial(proclaim, draft=draft, terms=NO_TERMS), campaign, AUTHOR)


def add_last_day(campaign: Campaign) -> None:
    edit = Edit({"last_day": campaign.today() + dt.timedelta(weeks=6)})
    perform(partial(change_settings, edit=edit), campaign, AUTHOR)
