"""Users' text stays text, wherever it is shown."""

import csv
import io
import re
import xml.etree.ElementTree as ET
from html.parser import HTMLParser

import openpyxl
import pytest
from PIL import Image

from campaign.models import Master, Player
from campaign.services.perform import Writer
from encounters.discord import deliver
from encounters.models import Ruling, Webhook
from encounters.rules.values import Act
from encounters.services.ledger_change import NO_TERMS
from encounters.services.photos import PhotoChanges, change_photos
from encounters.services.proclamations import Draft, proclaim
from territories.maps import store
from territories.models import District, KitEntry
from tests.support.battle_reports import new_photo
from tests.support.club import GAME_1, MARCH_8, Club
from tests.support.furnished import furnish
from tests.support.nights import do
from tests.support.published import Markup
from tests.support.routes import addresses

NAMES = ['<blink a="b">x</blink>', "=1+1", "Åsa O'Neil & Smith, J", "]]>{0}{{ x }}%s\\1 @here *`"]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(f"{name}={value}" for name, value in attributes)}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", NAMES)
def test_through_every_page_file_and_post(club, admin_client, mock, name):
    furnish(club, picture=False)
    campaign = club.campaign
    campaign.name = campaign.description = campaign.own_rules = name
    campaign.save()
    for model in (Master, Player, KitEntry):
        row = model.objects.order_by("pk").first()
        row.name = name
        row.save()
    campaign.territories.update(
        name=name,
        buff=name,
        district=District.named(campaign, name),
        grants=row,
        duration="permanent",
        until=name,
    )
    campaign.factions.update(name=name)
    campaign.masters.update(faction=campaign.factions.get())
    campaign.entries.update(notes=name, a_buff=name)
    campaign.log.update(reason=name, author=name, details=name)
    Ruling.objects.update(subject=name, question=name, answer=name)
    campaign.notices.update(title=name, text=f"{name}\n\n# {name}\n\n[{name}](https://example.org/{name})")
    campaign.battlereports.update(text=f"{name}\n\n![{name}](https://example.org/{name})")
    campaign.photos.update(caption=name)
    captioned = PhotoChanges([new_photo(40, name), new_photo(41)])
    change_photos(Writer("a test", campaign), campaign.notices.get(), captioned)
    store.refresh(campaign)
    sheet = admin_client.post(f"{club.url('new-sheet')}?a_master=1&b_master=3").url

    showing = set()
    more = {
        "sheet": sheet,
        "home": "/",
        "card": f"{club.url('card')}?a_master=1&b_master=3",
        "search": f"{club.url('rulings')}?q=x",
        "admin": "/admin/encounters/encounter/",
    }
    for route, address in (addresses(club) | more).items():
        answer = admin_client.get(address)
        kind = answer["Content-Type"]
        assert name not in answer.get("Content-Disposition", "")
        if "html" in kind:
            page = Tags(answer.content.decode())
            assert not page.tags & {"blink", "a=b"}, route
            showing |= {route} if name in page.text else set()
            if route in ("overview", "master"):
                assert name in Markup(answer.content).meta("og:title")
        elif "xml" in kind:
            root = ET.fromstring(answer.content)
            assert not [each for each in root.iter() if each.tag.endswith("blink")], route
            showing |= {route} if name in "".join(root.itertext()) else set()
        elif "png" in kind:
            assert Image.open(io.BytesIO(answer.content)).width == (1600 if route == "map-png" else 1200)
    assert showing >= {
        "overview",
        "map-svg",
        "feed",
        "history",
        "sheet",
        "print",
        "todo",
        "kit",
        "admin",
        "encounter",
        "log",
        "news",
        "notice",
        "edit-notice",
        "own-rules",
        "recap",
        "story",
        "story-from",
        "story-end",
        "remove-battle-report",
    }

    for page in ("standings", "territories", "history", "log", "control", "rulings"):
        saved = admin_client.get(club.url(page), {"export": "csv"}).content.decode("utf-8-sig")
        assert ("'" * (name[0] == "=") + name) in {
            cell for row in csv.reader(io.StringIO(saved)) for cell in row
        }
        book = openpyxl.load_workbook(
            io.BytesIO(admin_client.get(club.url(page), {"export": "xlsx"}).content)
        )
        assert {cell.data_type for row in book.active for cell in row if cell.value == name} == {"s"}

    webhook = Webhook.objects.create(campaign=campaign, address=mock.address)
    webhook.posts.create(line=campaign.log.get(action="recorded", number=1))
    webhook.posts.create(notice=campaign.notices.first())
    assert deliver.deliver_due() == 2
    for content in (post["content"] for post in mock.got):
        assert name.replace("\\", "") in content.replace("\\", "").replace("\u200b", "")
        # A notice's link is meant to be live, and is sent between angle brackets.
        words = re.sub(r"<https://example\.org/[^\s<>`]*>", "", content)
        assert not any(live in words.replace("\\<", "").replace("\\`", "") for live in ("<", "`", "@here"))


@pytest.mark.parametrize("name", NAMES)
def test_through_a_decree_of_many_territories_and_the_ending(db, admin_client, name):
    club = Club("Ramos 1 35; von Schill 9; Lilith 12")
    campaign = club.campaign
    club.play(GAME_1)
    campaign.territories.update(name=name, district=District.named(campaign, name))
    notice = campaign.notices.create(date=MARCH_8, title=name)
    draft = Draft(Act.GRANT, MARCH_8, name, [1, 9, 12, 35], master_id=club.masters["Ramos"].pk, notice=1)
    do(club, proclaim, draft=draft, terms=NO_TERMS)
    campaign.masters.filter(name="Ramos").update(name=name, faction=campaign.factions.create(name=name))
    campaign.players.filter(name="Jon M").update(name=name)
    campaign.awards.create(title=name, citation=name, player=campaign.players.get(name=name))

    def shown_at(address):
        page = Tags(admin_client.get(address).content.decode())
        assert not page.tags & {"blink", "a=b"}, address
        return " ".join(page.text.split())

    for address in (club.url("decree", 1), club.url("history"), notice.get_absolute_url()):
        assert f"All 4 territories of {name} are granted to {name}." in shown_at(address)
    assert f"All of {name} #1 {name} {name}" in shown_at(club.url("amend-decree", 1))
    assert f"{name} · {name}" in shown_at(club.url("awards"))
    admin_client.post(club.url("close"))
    overview = shown_at(club.url("overview"))
    assert f"{name} played by {name} {name} ·" in overview and f"Awards {name} {name} {name}" in overview
