"""A campaign whose posting has stopped."""

import pytest

from campaign.models import Campaign
from encounters.discord import deliver
from encounters.models import Post
from tests.support.club import GAME_1, GAME_2, MARCH_8, text


@pytest.fixture
def stopped(hooked, mock, without_maps):
    mock.answers = [(404, {}, "")]
    hooked.play(GAME_1)
    deliver.deliver_due()
    return hooked


def test_new_news_waits_behind_the_old(stopped, mock, organiser):
    stopped.play(GAME_2, MARCH_8)
    assert (deliver.deliver_due(), Post.objects.count()) == (0, 2)
    organiser.post(stopped.url("discord"), {"address": f"{mock.address}2"})
    assert deliver.deliver_due() == 2
    assert ["Game 1" in post["content"] for post in mock.got] == [True, True, False]


@pytest.mark.parametrize("closed_on", [None, MARCH_8])
def test_it_counts_as_a_thing_to_do_until_the_webhook_is_removed(stopped, organiser, closed_on):
    Campaign.objects.update(closed_on=closed_on)
    assert "To do 1" in text(organiser.get(stopped.url("organise")))
    organiser.post(stopped.url("discord"), {"remove": ""})
    assert "To do 1" not in text(organiser.get(stopped.url("organise")))
