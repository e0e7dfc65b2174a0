"""A small campaign with awkward names, and with every kind of step that the map and the history can show."""

import datetime as dt

from encounters.importers import faq
from encounters.ledger import decrees, land, people, voiding
from encounters.rules.values import Act, Decree, Holding
from territories.models import Territory
from tests.support.club import GAME_1, GAME_2, MARCH_8, Club

AWKWARD = '</script><b>Åsa "{b.master}" O\'Neil, 2nd'
MARCH_15 = dt.date(2021, 3, 15)


def eventful_club():
    club = Club("Ramos 35 1; von Schill 9 2*; Lilith 12 3; nobody 20")
    campaign = club.campaign
    guild = campaign.factions.create(name="Guild", colour="#aa2222")
    campaign.masters.filter(name__in=["Ramos", "Lilith"]).update(faction=guild)
    club.masters["Seamus"] = campaign.masters.create(name="Seamus")
    club.masters[AWKWARD] = campaign.masters.create(name=AWKWARD)
    # The draw over #1 takes the bonus from #35 too, which it does not otherwise change.
    docks = campaign.districts.create(name="Docks", bonus=AWKWARD)
    campaign.territories.filter(number__in=[1, 35]).update(district=docks)
    club.play(GAME_1)
    club.play("Lilith (Sam, #3) 4-4 Ramos (Jon M, #1), 50ss")
    club.play(GAME_2, MARCH_8)
    mistake = club.play("Pandora (Alex) 0-1 Lilith (Sam, #12), 35ss", MARCH_8)
    with club.writing() as book:
        voiding.void_all(book, campaign.entries.filter(pk=mistake.pk))
        land.add(book, [(Territory(campaign=campaign, number=40, name=AWKWARD), Holding())], on=MARCH_8)
        decrees.issue(book, MARCH_8, [Decree(Act.GRANT, 3, club.masters[AWKWARD].pk)], "A gift")
        people.retire(book, club.masters["von Schill"], MARCH_15, Act.GRANT, club.masters["Lilith"], "")
        faq.add_rulings(book, faq.starters())
    club.play("Pandora (Alex) 1-2 Lilith (Sam, #12), 35ss", MARCH_15)
    campaign.masters.filter(name="Ramos").update(played_by=campaign.players.get(name="Jon M"))
    return club
