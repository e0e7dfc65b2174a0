"""Deleting many rows costs no more queries than deleting a few, and leaves what deleting them in turn would."""

from itertools import count

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.admin.base import ServiceAdmin
from campaign.models import Campaign, Faction, Invitation, Master, Membership, Player, Token, Version
from encounters.game_sheet.storage import open_sheet
from encounters.ledger import land
from encounters.models import Award, BattleReport, Challenge, Night, Notice, Photo, Ruling, Sheet
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, KitEntry, Territory
from tests.support.battle_reports import new_photo, write_report
from tests.support.club import GAME_1, MARCH_1, Club, text
from tests.support.histories import counting

serials = count(100)


def new_territory(club, number, district=None):
    territory = Territory(campaign=club.campaign, number=number, name=f"Place {number}", district=district)
    with club.writing() as book:
        land.add(book, [(territory, Holding(club.masters["Lilith"].pk))], on=None)
    return territory


def new_district(club, number):
    return new_territory(club, number, club.campaign.districts.create(name=f"District {number}")).district


def new_battle_report(club):
    game = club.play("Ramos (Jon M, #35) 2-2 Lilith (Sam, #12), 25ss")
    return write_report(club, "Sam", "", new_photo(), game=game.number)


def named(model):
    return lambda club, number: model.objects.create(campaign=club.campaign, name=f"Name {number}")


MAKERS = {
    **{model: named(model) for model in (Faction, Master, Player, KitEntry)},
    District: new_district,
    Territory: new_territory,
    Ruling: lambda club, number: club.campaign.rulings.create(question=f"Question {number}"),
    Award: lambda club, number: club.campaign.awards.create(title=f"Award {number}"),
    Night: lambda club, number: club.campaign.nights.create(date=MARCH_1, title=number, soulstones=50),
    Notice: lambda club, number: club.campaign.notices.create(date=MARCH_1, title=number),
    Challenge: lambda club, number: club.campaign.challenges.create(
        a_master=club.masters["Ramos"], b_master=club.masters["Lilith"], soulstones=50, expires_on=MARCH_1
    ),
    BattleReport: lambda club, number: new_battle_report(club),
    Photo: lambda club, number: new_battle_report(club).photos.get(),
    Membership: lambda club, number: club.campaign.memberships.create(
        user=User.objects.create(username=f"user{number}")
    ),
    Token: lambda club, number: club.campaign.tokens.create(hashed=number, name="A token"),
    Invitation: lambda club, number: club.campaign.invitations.create(hashed=number, expires=timezone.now()),
    Sheet: lambda club, number: open_sheet(
        club.campaign, [(club.masters[name], None) for name in ("Ramos", "Lilith")]
    ),
}


def address(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def delete_together(client, model, rows):
    form = {"action": "delete_selected", "post": "yes", "_selected_action": [row.pk for row in rows]}
    return client.post(address(model, "changelist"), form)


def how_it_stands(club, model):
    return (
        list(model.objects.order_by("pk").values_list()),
        sorted(club.campaign.log.values_list("author", "action", "summary", "details")),
        store.plan_of(club.campaign),
        club.holdings(),
    )


def test_every_kind_of_row_that_can_be_deleted_is_tried(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    deletable = {
        model
        for model, each in admin.site._registry.items()
        if isinstance(each, ServiceAdmin) and each.has_delete_permission(request)
    }
    assert deletable == {*MAKERS, Campaign}


@pytest.mark.parametrize("model", MAKERS, ids=lambda model: model.__name__)
def test_many_rows_go_as_one_does(club, admin_client, model):
    club.campaign.kit = True
    club.campaign.save()
    club.play(GAME_1)
    rows = [MAKERS[model](club, next(serials)) for _ in range(6)]
    with transaction.atomic():
        for row in rows:
            admin_client.post(address(model, "delete", row.pk), {"post": "yes"})
        in_turn = how_it_stands(club, model)
        transaction.set_rollback(True)
    with transaction.atomic():
        with counting() as few:
            delete_together(admin_client, model, rows[:2])
        transaction.set_rollback(True)
    pages = Version.objects.get().pages
    with counting() as many:
        delete_together(admin_client, model, rows)
    assert not model.objects.filter(pk__in=[row.pk for row in rows]).exists()
    assert how_it_stands(club, model) == in_turn
    assert Version.objects.get().pages > pages
    assert many.queries <= few.queries
    assert many.plans == (model in (District, Territory))


def test_rows_of_several_campaigns_go_together(club, admin_client):
    rows = [new_district(each, next(serials)) for each in (club, Club(slug="other")) for _ in range(2)]
    with counting() as cost:
        delete_together(admin_client, District, rows)
    assert (District.objects.count(), cost.plans) == (0, 2)


def test_each_row_that_history_needs_is_named_and_none_goes(club, admin_client):
    club.play(GAME_1)
    page = text(delete_together(admin_client, Territory, club.campaign.territories.all()))
    named_there = [
        f"{each} is part of the campaign's history" in page for each in club.campaign.territories.all()
    ]
    assert named_there == [True, False, True]
