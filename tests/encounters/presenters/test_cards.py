"""A card's words fit it, and its picture fits what a chat will fetch."""

import io
import random
import xml.etree.ElementTree as ET

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from campaign import limits
from campaign.drawing import child
from campaign.models import Master, Player
from campaign.source import Source
from campaign.text import UNSTORABLE, squeeze
from encounters.presenters.cards import drawing
from encounters.presenters.cards.blocks import COLUMN
from encounters.presenters.cards.typesetting import fitted, one_line, width
from encounters.presenters.cards.wording import printed
from territories.maps import store
from territories.maps.inks import PAPER
from territories.maps.picture import read_picture
from territories.maps.vignette import Vignette
from tests.support.cards import words_of
from tests.support.club import GAME_1

LONG_NAMES = ["W" * 100, "Mm " * 33, "🐊⚔️" * 33, "محمد بن عبد الله " * 5, "影の女王" * 25, "WWWWWW א " * 11]
names = st.text(min_size=1, max_size=100).map(lambda typed: squeeze(UNSTORABLE.sub("", typed)) or "x")


def cards_of(club):
    return [
        club.url("campaign-png"),
        club.url("encounter-png", 1),
        club.url("master-png", 1),
        club.url("recap-png", "2021-03-01"),
    ]


def rename_everything(club, name):
    campaign, name = club.campaign, name.strip()
    campaign.name = name
    campaign.save()
    for rows in (Master.objects, Player.objects, campaign.territories):
        rows.update(name=name)
    Master.objects.update(played_by=Player.objects.first(), faction=campaign.factions.create(name=name))


def noise(size):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))


def as_png(image):
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


@settings(max_examples=60)
@given(names, st.integers(120, COLUMN), st.integers(40, 300))
def test_any_name_fits_and_loses_at_most_its_end(name, room, height):
    paragraph = fitted(name, room, height, largest=76, smallest=32)
    assert paragraph.height <= height
    assert all(width(line, paragraph.size) <= room for line in paragraph.lines)
    line, size = one_line(name, room, largest=50, smallest=26)
    assert width(line, size) <= room
    for given_name, shown in ((name, "".join(paragraph.lines)), (printed(name), line)):
        whole, letters = given_name.replace(" ", ""), shown.replace(" ", "").removesuffix("\u200f")
        assert letters == whole or (letters.endswith("…") and whole.startswith(letters[:-1]))


@pytest.mark.parametrize(
    ("name", "shown"), [("🐊 Gator⚔️King 👨‍👩‍👧", "Gator King"), ("🐊", "🐊"), ("W" * 100, "W" * 31 + "…")]
)
def test_a_name_leaves_room_for_what_happened_and_drops_its_emoji(club, client, undrawn, name, shown):
    club.play(GAME_1)
    Master.objects.filter(name="Ramos").update(name=name)
    assert f"{shown}leads".replace(" ", "") in words_of(client.get(club.url("campaign-png"))).replace(" ", "")


def test_markup_in_a_name_stays_text(club, client, undrawn):
    club.play(GAME_1)
    rename_everything(club, '<a b="c">&')
    for card in cards_of(club):
        answer = client.get(card)
        assert '<a b="c">&' in words_of(answer)
        assert not [each for each in ET.fromstring(answer.content).iter() if each.tag.endswith("}a")]


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("name", LONG_NAMES, ids=["word", "words", "emoji", "rtl", "cjk", "mixed"])
def test_the_longest_names_stay_within_the_column(club, client, monkeypatch, name):
    club.play(GAME_1)
    rename_everything(club, name)
    # The map would hide words that ran under it.
    monkeypatch.setattr(drawing, "_map", lambda *_: "")
    for card in cards_of(club):
        image = Image.open(io.BytesIO(client.get(card).content)).convert("RGB")
        left, top, right, bottom = ImageChops.difference(image, Image.new("RGB", image.size, PAPER)).getbbox()
        assert drawing.LEFT - 8 <= left < right <= drawing.LEFT + COLUMN + 8, card
        assert 20 <= top < bottom <= drawing.BOTTOM + 10, card


@pytest.mark.slow
@pytest.mark.one_database
def test_a_card_on_a_picture_of_pure_noise_is_small_enough(club, client):
    store.use_picture(club.campaign, read_picture(Source("map.png", as_png(noise((554, 562))))))
    png = client.get(club.url("campaign-png")).content
    image = Image.open(io.BytesIO(png))
    assert (image.size, image.mode) == (limits.CARD_SIZE, "P")
    assert len(png) <= limits.CARD_BYTES


@pytest.mark.slow
@pytest.mark.one_database
def test_even_a_card_that_is_all_noise_can_be_made_to_fit():
    assert len(child.within(as_png(noise(limits.CARD_SIZE)), limits.CARD_BYTES)) <= limits.CARD_BYTES


@pytest.mark.parametrize(("pixels", "markers"), [(600, 0), (40, 2)])
def test_land_that_is_too_small_for_its_number_gets_a_marker(club, client, pixels, markers):
    painted = client.get(club.url("map")).context["painted_map"]
    svg = ET.fromstring(f"<g>{Vignette(painted.plan, pixels, pixels).drawn(painted.paints[:2])}</g>")
    assert len([circle for circle in svg.iter("circle") if circle.get("fill")]) == markers
    assert [label.text for label in svg.iter("text")] == ["9", "12"]
