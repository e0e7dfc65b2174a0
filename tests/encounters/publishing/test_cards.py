"""Which cards a published site has, and when they are drawn."""

import datetime as dt

import pytest

from campaign.drawing import process
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.publish import publish
from territories.maps import store
from territories.maps.picture import read_picture
from tests.encounters.publishing.test_republishing import Publisher
from tests.support.cards import words_of
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8
from tests.support.pictures import photo
from tests.support.published import URL, Markup, site_of

pytestmark = pytest.mark.usefixtures("undrawn")


def cards_in(paths):
    return {path.removesuffix("card.png") for path in paths if path.endswith("card.png")}


def play_on_days(club, days):
    for day in days:
        club.play(DRAW, MARCH_1 + dt.timedelta(day))


def test_only_the_campaign_its_masters_and_the_latest_ten_have_cards(club):
    play_on_days(club, range(11))
    site = site_of(club, url=URL)
    masters = {f"masters/{master.number}/" for master in club.masters.values()}
    games = {f"encounters/{number}/" for number in range(2, 12)}
    recaps = {f"news/2021-03-{day:02}/" for day in range(2, 12)}
    assert cards_in(site) == {"", *masters, *games, *recaps}
    for folder in cards_in(site):
        page = Markup(site[f"{folder}index.html"])
        assert page.meta("og:image").startswith(f"{URL}{folder}card.png?v=")
        assert page.meta("og:url") == f"{URL}{folder}index.html"
        assert "Save as a picture" in page.text
    assert "GAME 11 · 11 MARCH 2021" in words_of(site["encounters/11/card.png"])
    older = Markup(site["encounters/1/index.html"])
    assert (older.meta("og:image"), older.meta("og:title")) == (f"{URL}card.png", "Ramos 2–2 von Schill")
    assert "Save as a picture" not in older.text


def test_a_site_that_does_not_know_its_address_has_words_and_no_cards(club):
    club.play(GAME_1)
    site = site_of(club)
    game = Markup(site["encounters/1/index.html"])
    assert cards_in(site) == set()
    assert (game.meta("og:title"), game.meta("og:image"), game.meta("og:url")) == (
        "Ramos 3–1 von Schill",
        None,
        None,
    )


def test_a_page_follows_its_card_as_that_changes_or_is_dropped(club):
    play_on_days(club, range(10))
    publisher = Publisher(club.campaign)
    publisher.url = URL
    publisher.publish()
    play_on_days(club, [10])
    changed = publisher.publish()
    assert {"encounters/1/index.html", "news/2021-03-01/index.html"} <= changed
    assert not changed & {"encounters/2/index.html", "encounters/2/card.png"}
    store.lay_out(club.campaign, 7)
    assert {"encounters/2/index.html", "encounters/2/card.png"} <= publisher.publish()


def test_only_the_cards_that_change_are_drawn_again(club, tmp_path, undrawn):
    def drawn_by_publishing():
        undrawn.clear()
        publish(club.campaign, Folder(str(tmp_path)), url=URL)
        drawn = {drawing.svg.encode() for drawing in undrawn}
        return cards_in(
            path.relative_to(tmp_path).as_posix()
            for path in tmp_path.rglob("*.png")
            if path.read_bytes() in drawn
        )

    club.play(DRAW)
    assert "encounters/1/" in drawn_by_publishing()
    club.campaign.territories.update(buff="Reworded")
    assert drawn_by_publishing() == set()
    club.play(DRAW, MARCH_8)
    players = {f"masters/{club.masters[name].number}/" for name in ("Ramos", "von Schill")}
    assert drawn_by_publishing() == {"", "encounters/2/", "news/2021-03-08/", *players}


def test_a_card_that_cannot_be_drawn_is_refused_by_name(club, tmp_path, monkeypatch):
    def draw(drawing):
        if drawing.most_bytes:
            raise process.NotDrawn("It failed.")
        return b"the map"

    monkeypatch.setattr(process, "draw", draw)
    with pytest.raises(Refusal, match=r"card\.png could not be made\. It failed\."):
        publish(club.campaign, Folder(str(tmp_path)), url=URL)
    assert not (tmp_path / "index.html").exists()


@pytest.mark.slow
def test_a_new_picture_behind_the_same_pins_changes_every_card(club):
    def published_on(size):
        store.use_picture(club.campaign, read_picture(Source("map.jpg", photo(size=size))))
        site = site_of(club, url=URL)
        return site["card.png"], Markup(site["index.html"]).meta("og:image")

    (card, address), (next_card, next_address) = published_on((400, 300)), published_on((800, 600))
    assert b"data:image/jpeg" in card
    assert card != next_card
    assert address != next_address
