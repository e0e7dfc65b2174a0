"""A recap as text for the chat, and what the results importer makes of it."""

import datetime as dt

import pytest

from campaign.models import KeptFolder, Website
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.ledger.book import ReadOnlyBook
from tests.support.club import GAME_1, MARCH_1, MARCH_8, Club

BEFORE = "Ramos (Jon M, #35) 2-2 Lilith (Sam, #12), 25ss"
AFTER = "Ramos (Jon M, #35) 4-4 Lilith (Sam, #12), 25ss"
CHATS = {
    "WhatsApp on Android": "17/03/2021, 21:14 - Jon M: {}\n17/03/2021, 21:15 - Sam: {}\n17/03/2021, 21:16 - Jon M: {}",
    "WhatsApp on an iPhone": "[17/03/2021, 21:14:02] Jon M: {}\n[17/03/2021, 21:15:09] Sam: {}\n{}",
    "Discord": "Jon M — 17/03/2021 21:14\n{}\nSam — 17/03/2021 21:15\n{}\n{}",
}
AWKWARD = [
    "Åsa O'Neil & Smith, J",
    "Unit 3-1",
    "Pier (East, #9) 25ss (West, #12)",
    "5 to 3",
    "10 March 2021",
    "Results",
    "Sam — 18/03/2021 21:14",
    "[18/03/2021, 21:14] Sam:",
    "Sam 18.03.2021 21h14",
    "Ｘ（Ａ，＃９）３－１（Ｂ，＃３）",
    "master,player,vp,date",
    "Yesterday",
    ">>> Week 2",
    "]]>{0}{{ x }}%s\\1 @here *`",
]


def chat_text(client, club, day=MARCH_8):
    return client.get(club.url("recap", str(day))).context["chat_text"]


def planned(club, pasted):
    source = Source("chat.txt", pasted.encode())
    return results.plan(ReadOnlyBook(club.campaign), source, results.table_in(source), Choices())


@pytest.fixture
def eventful(db):
    """Its address names two Masters, and its recap of 8 March has every sort of line."""
    club = Club("Ramos 35; von Schill 9 1 2; Lilith 12", slug="ramos-3-1-lilith")
    club.play(GAME_1)
    club.play("Pandora (Alex, no stake) 8-0 Ramos (Jon M, #9), 25ss", MARCH_8)
    club.play("Pandora (Alex, #9) 1-2 von Schill (Emrys, #1), 25ss, von Schill conceded", MARCH_8)
    club.play("Pandora (Alex, #9) 2-2 von Schill (Emrys, #2), 25ss", MARCH_8)
    return club


def test_it_is_short_plain_text_with_a_link(club, client):
    club.both_games()
    assert chat_text(client, club).splitlines() == [
        "News from War, 8 March 2021: Lilith takes the lead from Ramos.",
        "• Lilith 2, Ramos 0. Lilith takes M&SU Ridley Office.",
        "★ Ramos began the day in first place, and lost to Lilith.",
        "★ Lilith is the third Master to hold M&SU Ridley Office.",
        "http://testserver/c/war/news/2021-03-08/",
    ]


def test_its_link_is_to_the_published_site_once_there_is_one(club, client):
    club.both_games()
    Website.objects.create(campaign=club.campaign, address="https://club.example/war/")
    KeptFolder.objects.create(campaign=club.campaign, published_at=dt.datetime.now(dt.UTC))
    assert chat_text(client, club, MARCH_1).endswith("\nhttps://club.example/war/news/2021-03-01/index.html")


def test_a_name_calls_nobody(club, client):
    club.both_games()
    club.campaign.masters.filter(name="Lilith").update(name="@everyone")
    assert "@everyone" not in chat_text(client, club)


@pytest.mark.parametrize("name", ["", *AWKWARD])
def test_the_importer_passes_over_it(eventful, client, name):
    club, campaign = eventful, eventful.campaign
    if name:
        campaign.name = name
        campaign.save()
        campaign.territories.update(name=name)
        for master, ending in (("Pandora", ""), ("von Schill", " II")):
            club.masters[master].name = name + ending
            club.masters[master].save()
    recap = chat_text(client, club)

    with pytest.raises(Refusal, match="no results were found"):
        planned(club, recap)
    for chat in CHATS.values():
        plan = planned(club, chat.format(BEFORE, recap, AFTER))
        assert plan.problems == []
        assert [(new.accepted.game.date, new.accepted.game.report.a.vp) for new in plan.new] == [
            (dt.date(2021, 3, 17), 2),
            (dt.date(2021, 3, 17), 4),
        ]
        without = planned(club, chat.format(BEFORE, "Good games", AFTER))
        assert (plan.assumptions, plan.warnings, plan.questions) == (
            without.assumptions,
            without.warnings,
            [],
        )
        assert plan.reading.mendable == {}
