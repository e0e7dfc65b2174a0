"""A short way to post a notice."""

from functools import partial

from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.services.notices import save_notice
from encounters.services.photos import NO_CHANGES
from tests.support.club import MARCH_8


def post_notice(club, title="Plague", text="It **spreads**.", date=MARCH_8, pinned=False, photos=NO_CHANGES):
    edit = Edit({"title": title, "text": text, "date": date, "pinned": pinned})
    outcome = perform(partial(save_notice, edit=edit, photos=photos), club.campaign, "a test").outcome
    return club.campaign.notices.get(pk=outcome.pk)
