"""The organiser's own awards."""

import pytest

from campaign import limits
from encounters.models import Award
from tests.support.club import Club, hidden, text


@pytest.fixture
def sam(club):
    club.both_games()
    return club.campaign.players.get(name="Sam")


def overview(club, client):
    return text(client.get(club.url("overview")))


def test_an_award_is_added_edited_and_removed_after_the_close(club, organiser, client, sam):
    organiser.post(club.url("close"))
    assert "Awards" not in overview(club, client)
    given = {"title": "Best painted", "player": sam.pk, "master": club.masters["Lilith"].pk}
    organiser.post(club.url("awards"), given | {"citation": "Those <wings>"})
    assert "Awards Best painted Sam, with Lilith Those <wings>" in overview(club, client)
    organiser.post(club.url("edit-award", 1), given | {"title": "Best based", "master": ""})
    page = overview(club, client)
    assert "Awards Best based Sam " in page and "wings" not in page
    organiser.post(club.url("delete-award", 1))
    assert "Awards" not in overview(club, client)


def test_an_award_with_no_winner_is_seen_only_by_organisers(club, organiser, client):
    organiser.post(club.url("awards"), {"title": "Best painted"})
    organiser.post(club.url("close"))
    assert "Best painted not given yet" in text(organiser.get(club.url("awards")))
    assert "Best painted" not in overview(club, client)


def test_bad_awards_are_refused_and_keep_what_was_typed(club, organiser, monkeypatch):
    stranger = Club(slug="other").masters["Ramos"]
    for typed, fault in (
        ({"title": " "}, "required"),
        ({"title": "Best", "master": stranger.pk}, "Select a valid choice"),
        ({"title": "Best", "citation": "x" * (limits.CITATION + 1)}, "at most 300"),
    ):
        assert fault in text(organiser.post(club.url("awards"), typed))
    monkeypatch.setattr(limits, "AWARDS", 0)
    answer = organiser.post(club.url("awards"), {"title": "One too many"})
    assert "at most 0 awards" in text(answer) and b"One too many" in answer.content
    assert not Award.objects.exists()


def test_an_award_can_be_shared_but_is_not_added_twice(club, organiser, sam):
    for given in ({"title": "Best painted"}, {"title": "Best painted", "player": sam.pk}):
        organiser.post(club.url("awards"), given)
        assert "already in the list" in text(organiser.post(club.url("awards"), given))
    assert [award.player for award in Award.objects.all()] == [None, sam]


def test_a_second_tab_does_not_replace_an_edit_unseen(club, organiser):
    club.campaign.awards.create(title="Best painted")
    opened = hidden(organiser.get(club.url("edit-award", 1)))
    organiser.post(club.url("edit-award", 1), {"title": "Best based"})
    assert "has been changed" in text(organiser.post(club.url("edit-award", 1), opened | {"title": "Best"}))
    assert Award.objects.get().title == "Best based"


def test_anonymising_reaches_an_award_and_keeps_it_within_its_limit(club, organiser, sam):
    club.campaign.awards.create(title="The Sam cup", player=sam, citation="Sam " * 74 + "Sam")
    organiser.post(club.url("anonymise", sam.number))
    award = Award.objects.get()
    assert award.title == f"The {award.player} cup" and "Sam" not in f"{award.player} {award.citation}"
    assert len(award.citation) <= limits.CITATION


def test_merging_hands_an_award_on(club, organiser, sam):
    club.campaign.awards.create(title="Best painted", player=sam)
    organiser.post(club.url("merge", sam.number), {"into": 1})
    assert Award.objects.get().player.name == "Jon M"


def test_deleting_a_winner_says_so_and_leaves_the_award(club, organiser):
    host = club.campaign.players.create(name="Noor")
    club.campaign.awards.create(title="Best host", player=host)
    assert "takes their name off 1 award" in text(organiser.get(club.url("delete-player", host.number)))
    organiser.post(club.url("delete-player", host.number))
    assert not Award.objects.get().is_given


def test_the_admin_gives_an_award_its_number(club, admin_client, sam):
    typed = {"campaign": club.campaign.pk, "title": "Best painted", "player": sam.pk}
    admin_client.post("/admin/encounters/award/add/", typed)
    assert list(Award.objects.values_list("number", "player")) == [(1, sam.pk)]
