"""Writing, editing, pinning and deleting a notice."""

import datetime as dt

import pytest

from campaign import limits
from tests.support.club import GAME_1, MARCH_1, Tags, text
from tests.support.database import everything_stored
from tests.support.notices import post_notice
from tests.support.pressing import press


def write(club, organiser, **typed):
    return press(organiser.get(club.url("new-notice")), "Post it", typed).send(organiser, follow=True)


def logged(club):
    return list(
        club.campaign.log.filter(summary__contains="notice").reverse().values_list("summary", flat=True)
    )


def pinned(club):
    return [notice.title for notice in club.campaign.notices.filter(pinned=True)]


def test_a_notice_is_dated_today_and_anyone_can_read_it(club, organiser, client):
    page = write(club, organiser, title=" Plague  comes ", text="It **spreads**.\r\n\r\n# Where")
    notice = club.campaign.notices.get()
    assert (notice.number, notice.date, notice.title) == (1, club.campaign.today(), "Plague comes")
    assert page.redirect_chain == [("/c/war/news/1/", 302)]
    seen = client.get("/c/war/news/1/")
    assert b"<p>It <strong>spreads</strong>.</p>\n<h2>Where</h2>" in seen.content
    assert "Edit" not in text(seen)
    assert logged(club) == ["Wrote notice 1"]


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"title": " "}, "title", "required"),
        ({"title": "\u200b"}, "title", "blank"),
        ({"title": "x" * 101}, "title", "at most 100"),
        ({"text": "x" * 10_001}, "text", "at most 10,000 characters; this has 10,001"),
        ({"text": "a\x07b"}, "text", "control character"),
        ({"date": "1969-12-31"}, "date", "Check the year"),
        ({"date": "2999-01-01"}, "date", "is in the future"),
        ({"date": "soon"}, "date", "Enter a date"),
    ],
)
def test_a_bad_notice_is_refused_and_keeps_what_was_typed(club, organiser, typed, field, words):
    typed = {"title": "Plague", "text": "Long thought over"} | typed
    page = write(club, organiser, **typed)
    assert words in " ".join(page.context["form"].errors[field])
    assert press(page, "Post it").data["text"] == [typed["text"]]
    assert not club.campaign.notices.exists()


def test_the_limit_stops_a_new_notice_and_not_an_edit(club, organiser, monkeypatch):
    monkeypatch.setattr(limits, "NOTICES", 1)
    post_notice(club)
    assert "at most 1 notices" in text(write(club, organiser, title="Another"))
    press(organiser.get(club.url("edit-notice", 1)), "Save", {"title": "Cured"}).send(organiser)
    assert club.campaign.notices.get().title == "Cured"


def test_going_back_to_mend_a_slip_makes_no_second_notice(club, organiser):
    form = organiser.get(club.url("new-notice"))
    press(form, "Post it", {"title": "Plague", "text": "Teh docks"}).send(organiser)
    again = press(form, "Post it", {"title": "Plague", "text": "The docks"}).send(organiser)
    assert "already a notice with this title" in text(again)
    assert club.campaign.notices.count() == 1


@pytest.mark.parametrize("how", [{"headers": {"HX-Request": "true"}}, {}])
def test_a_preview_stores_nothing(club, organiser, how):
    sending = press(
        organiser.get(club.url("new-notice")), "Post it" if how else "Preview", {"text": "*Soon*"}
    )
    sending.data["title"] = "Plague"
    before = everything_stored()
    assert b"<em>Soon</em>" in sending.send(organiser, **how).content
    assert everything_stored() == before


def test_an_edit_from_a_second_tab_is_asked_about(club, organiser):
    post_notice(club)
    first, second = (organiser.get(club.url("edit-notice", 1)) for _ in range(2))
    press(first, "Save", {"text": "First"}).send(organiser)
    refused = press(second, "Save", {"text": "Second"}).send(organiser)
    assert "has been changed since" in text(refused)
    assert club.campaign.notices.get().text == "First"
    press(refused, "Save").send(organiser)
    assert club.campaign.notices.get().text == "Second"
    assert logged(club) == ["Wrote notice 1", "Edited notice 1", "Edited notice 1"]


def test_the_words_of_a_notice_deleted_meanwhile_can_be_posted_anew(club, organiser):
    post_notice(club)
    form, page = (organiser.get(club.url(name, 1)) for name in ("edit-notice", "notice"))
    press(organiser.get(club.url("delete-notice", 1)), "Delete").send(organiser)
    assert organiser.get(club.url("edit-notice", 1)).status_code == 404
    assert "has been deleted" in text(press(page, "Pin it on the overview").send(organiser, follow=True))
    kept = press(form, "Save", {"text": "An hour's work"}).send(organiser)
    assert "was deleted while you were editing" in text(kept)
    assert not club.campaign.notices.exists()
    press(kept, "Post it").send(organiser)
    assert list(club.campaign.notices.values_list("number", "text")) == [(2, "An hour's work")]


def test_a_notice_changed_meanwhile_is_not_deleted_unseen(club, organiser, client):
    post_notice(club)
    asking = organiser.get(club.url("delete-notice", 1))
    club.campaign.notices.update(text="New words")
    refused = press(asking, "Delete").send(organiser)
    assert "was not deleted" in text(refused)
    press(refused, "Delete").send(organiser)
    assert client.get(club.url("notice", 1)).status_code == 404
    assert logged(club) == ["Wrote notice 1", "Deleted notice 1"]
    assert "Plague" not in text(client.get(club.url("log")))


def test_one_notice_is_pinned_on_the_overview(club, organiser, client):
    post_notice(club, "Old", date=MARCH_1)
    assert "Old" not in text(client.get(club.url("overview")))
    pinning = press(organiser.get(club.url("notice", 1)), "Pin it on the overview")
    pinning.send(organiser)
    assert b"It <strong>spreads</strong>." in client.get(club.url("overview")).content
    assert 'takes the place of "Old"' in text(write(club, organiser, title="Fresh", pinned="on"))
    assert pinned(club) == ["Fresh"]
    for tab in [organiser.get(club.url("notice", 2)) for _ in range(2)]:
        press(tab, "Unpin it").send(organiser)
        assert pinned(club) == []
    assert b"notices.css" not in client.get(club.url("overview")).content
    assert logged(club)[1:] == ["Pinned notice 1", "Wrote notice 2", "Pinned notice 2", "Unpinned notice 2"]


def test_a_link_to_a_notice_is_previewed_in_its_own_words(club, client):
    tags = Tags(client.get(post_notice(club).get_absolute_url())).found
    said = {tag["property"]: tag["content"] for tag in tags if "property" in tag}
    assert (said["og:title"], said["og:description"]) == ("Plague", "It spreads.")


def test_a_closed_campaign_takes_a_notice(club, organiser):
    club.campaign.closed_on = club.campaign.today() - dt.timedelta(1)
    club.campaign.save()
    write(club, organiser, title="Thank you all")
    assert club.campaign.notices.count() == 1


@pytest.mark.parametrize("make_news", [post_notice, lambda club: club.play(GAME_1)])
def test_the_menu_offers_news_once_there_is_some(club, client, make_news):
    assert b"/news/" not in client.get(club.url("standings")).content
    make_news(club)
    assert b'<a href="/c/war/news/">News</a>' in client.get(club.url("standings")).content
