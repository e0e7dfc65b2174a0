"""Whose sheet gives way when a campaign has all that it may."""

import datetime as dt

import pytest
from django.utils import timezone

from campaign import limits
from campaign.refusal import Refusal
from encounters.game_sheet.storage import open_sheet
from encounters.models import Sheet

MEMBER, VISITOR = True, False


@pytest.fixture
def opened(club, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 4)

    def open_one(for_a_member, steps=0, **idle):
        sides = [(club.masters[name], None) for name in ("Ramos", "Lilith")]
        pk = open_sheet(club.campaign, sides, for_a_member).pk
        Sheet.objects.filter(pk=pk).update(counter=steps, touched=timezone.now() - dt.timedelta(**idle))
        return pk

    return open_one


def kept():
    return set(Sheet.objects.values_list("pk", flat=True))


def test_a_member_gets_a_sheet_however_busy_visitors_keep_theirs(opened):
    paused = opened(MEMBER, steps=3, hours=1)
    busy = [opened(VISITOR, steps=1), opened(VISITOR, steps=1)]
    opened(VISITOR)
    first = opened(MEMBER)
    assert kept() == {paused, *busy, first}
    second = opened(MEMBER)
    assert kept() == {paused, busy[1], first, second}


def test_a_visitor_never_replaces_a_sheet_in_the_members_half(opened):
    members = {opened(MEMBER, days=9), opened(MEMBER, steps=3, days=9)}
    for _ in range(4):
        opened(VISITOR, steps=1, days=2)
    visitors = {opened(VISITOR), opened(VISITOR)}
    with pytest.raises(Refusal, match="A member who signs in can make room"):
        opened(VISITOR)
    assert kept() == members | visitors


def test_members_old_sheets_do_not_shut_visitors_out(opened):
    members = [opened(MEMBER, steps=1, days=days) for days in (9, 8, 7, 6)]
    visitors = {opened(VISITOR), opened(VISITOR)}
    assert kept() == {*members[2:], *visitors}


def test_a_members_game_in_play_is_never_replaced(opened):
    playing = {opened(MEMBER, steps=1) for _ in range(4)}
    with pytest.raises(Refusal, match="Try again in ten minutes"):
        opened(MEMBER)
    assert kept() == playing


def test_the_page_knows_a_member_from_a_visitor(club, client, organiser, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 1)
    address = f"{club.url('new-sheet')}?a_master=1&b_master=3"
    got_one = [who.post(address).url.startswith("/sheet/") for who in (client, organiser, client)]
    assert got_one == [True, True, False]
