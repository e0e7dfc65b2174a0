"""Anonymising reaches battle reports and captions, and deletes the player's uploads."""

from functools import partial

from django.contrib.auth.models import User

from campaign.services.perform import perform
from encounters.models import BattleReport, Photo, PhotoFile
from encounters.services.anonymise import anonymise, anonymise_in_every_season
from encounters.services.photos import PhotoChanges
from tests.support.battle_reports import new_photo, signed_in, write_report
from tests.support.club import GAME_1, Club, text
from tests.support.database import everything_stored
from tests.support.nights import do
from tests.support.notices import post_notice
from tests.support.pressing import press


def test_their_pictures_go_and_their_name_leaves_the_rest(club, organiser):
    club.both_games()
    jon = signed_in(club, "nobody", "organiser").account
    post_notice(club, "Before they were tied", photos=PhotoChanges([new_photo(40)], account_id=jon.pk))
    jon.memberships.update(player=club.campaign.players.get(name="Jon M"))
    write_report(club, "Jon M", "I, _Jon M_, won.", new_photo(41), account=jon)
    write_report(club, "Jon M", "", new_photo(42), game=2, account=jon)
    write_report(club, "Emrys", "Jon M was lucky.", new_photo(43, "Jon M's crew"))
    page = organiser.get(club.url("anonymise", 1))
    assert "The pictures that they uploaded, 3 in all, will be deleted." in text(page)
    press(page, "Anonymise").send(organiser)
    assert list(BattleReport.objects.values_list("text", flat=True)) == [
        "I, _Former player 1_, won.",
        "Former player 1 was lucky.",
    ]
    assert (Photo.objects.get().caption, PhotoFile.objects.count()) == ("Former player 1's crew", 1)
    assert "Jon M" not in str(everything_stored())


def test_their_pictures_go_after_their_account_has(club):
    club.play(GAME_1)
    jon = signed_in(club, "Jon M", "organiser").account
    post_notice(club, photos=PhotoChanges([new_photo()], account_id=jon.pk))
    jon.delete()
    assert Photo.objects.exists()
    do(club, anonymise, player_id=club.campaign.players.get(name="Jon M").pk)
    assert not Photo.objects.exists()


def test_their_pictures_go_from_a_season_that_they_only_organised(club):
    club.play(GAME_1)
    jon = signed_in(club, "Jon M").account
    sequel, unrelated = Club(slug="sequel"), Club(slug="unrelated")
    sequel.campaign.previous = club.campaign
    sequel.campaign.save()
    for each in (sequel, unrelated):
        post_notice(each, photos=PhotoChanges([new_photo()], account_id=jon.pk))
    player, admin = club.campaign.players.get(name="Jon M"), User.objects.create_superuser("admin")
    perform(partial(anonymise_in_every_season, player_id=player.pk, organiser_id=admin.pk), None, admin)
    assert Photo.objects.get().campaign == unrelated.campaign


def test_their_name_leaves_the_campaigns_description_and_its_link_preview(club, client):
    club.play(GAME_1)
    club.campaign.description = "Run by Jon M."
    club.campaign.save()
    assert b"Run by Jon M." in client.get(club.url("rules")).content
    do(club, anonymise, player_id=club.campaign.players.get(name="Jon M").pk)
    assert b"Run by Former player 1." in client.get(club.url("rules")).content
    assert "Jon M" not in str(everything_stored())
