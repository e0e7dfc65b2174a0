"""A campaign with one of everything, so that every route has something to show."""

import datetime as dt

from django.contrib.auth.models import User

from encounters import demo
from encounters.importers import faq
from encounters.ledger import correct, decrees, proclamations, waiting
from encounters.rules.values import Act, Decree
from encounters.services.photos import PhotoChanges
from territories import neighbours
from territories.kit import stock
from territories.maps import store
from territories.models import Picture
from tests.support.battle_reports import new_photo, write_report
from tests.support.challenges import send
from tests.support.club import GAME_2, MARCH_8, REVERSED_1
from tests.support.nights import plan
from tests.support.notices import post_notice
from tests.support.pictures import photo


def furnish(club, picture=True):
    campaign = club.campaign
    first, _ = club.both_games()
    with club.writing() as book:
        correct.amend(book, first, club.dated(REVERSED_1), "Swapped")
        (decree,) = decrees.issue(book, MARCH_8, [Decree(Act.SALT, 12)], "Blight")
        decrees.amend(book, decree, MARCH_8, Decree(Act.SALT, 35), "Blight", "The other one")
        demo.play(book, [club.dated("Pandora (Alex) 0-1 Lilith (Sam, #12), 25ss", MARCH_8)])
        waiting.keep(book, club.dated(GAME_2))
        faq.add_rulings(book, faq.starters())
        if picture:
            store.use_picture(campaign, Picture(data=photo(), width=4000, height=3000))
    plan(club, "Sam:Lilith", "Jon M:Ramos", "Emrys:von Schill", "Alex:Pandora")
    send(club, "Emrys:von Schill", 9, "Sam:Lilith")
    write_report(club, "Emrys", "A *close* game.", new_photo(caption="The last turn"))
    notice = post_notice(club, "Blight", pinned=True, photos=PhotoChanges([new_photo(41, "The fields")]))
    with club.writing() as book:
        acts = [Decree(Act.UNSALT, 9), Decree(Act.UNSALT, 12)]
        proclamations.issue(book, MARCH_8, acts, "These were spared", notice)
    sam = campaign.players.get(name="Sam")
    campaign.awards.create(
        title="Best painted", master=club.masters["Lilith"], player=sam, citation="Fine rust"
    )
    campaign.own_rules, campaign.last_day = "Paint *before* you play.", dt.date(2999, 3, 1)
    campaign.kit = True
    campaign.save()
    stock(campaign)
    campaign.factions.create(name="Guild")
    campaign.territories.filter(number=12).update(
        district=campaign.districts.create(name="Fen", bonus="Hide.")
    )
    neighbours.choose(campaign, {(9, 12): True})
    campaign.memberships.create(user=User.objects.create_user("founder"), role="owner")


def arguments_for(club, name, wanted):
    campaign = club.campaign
    numbers = {
        "faction": lambda: campaign.factions.first().pk,
        "district": lambda: campaign.districts.first().pk,
        "term": lambda: campaign.kit_entries.first().pk,
        "discard": lambda: campaign.waiting.first().pk,
        "member": lambda: campaign.memberships.first().pk,
        "import": lambda: campaign.log.get(action="imported").pk,
        **dict.fromkeys(
            ("territory", "card", "holders", "svg", "stand", "accept", "lapse", "borders"), lambda: 9
        ),
    }
    values = {
        "slug": lambda: campaign.slug,
        "number": numbers.get(name.rpartition("-")[2], lambda: 1),
        "day": lambda: MARCH_8,
        "revision": lambda: campaign.entries.get(kind=name.rpartition("-")[2], number=1).revisions.get().pk,
    }
    return {key: values[key]() for key in wanted}
