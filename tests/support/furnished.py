"""A campaign with one of everything, so that every route has something to show."""

from django.contrib.auth.models import User

from encounters import demo
from encounters.importers import faq
from encounters.ledger import correct, decrees, waiting
from encounters.rules.values import Act, Decree
from territories.kit import stock
from territories.maps import store
from territories.models import Picture
from tests.support.battle_reports import new_photo, write_report
from tests.support.challenges import send
from tests.support.club import GAME_2, MARCH_8, REVERSED_1
from tests.support.nights import plan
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
    campaign.notices.create(date=MARCH_8, title="Blight", text="It **spreads**.", pinned=True)
    write_report(club, "Emrys", "A *close* game.", new_photo(caption="The last turn"))
    campaign.awards.create(title="Best painted", master=club.masters["Lilith"])
    campaign.kit = True
    campaign.save()
    stock(campaign)
    campaign.factions.create(name="Guild")
    campaign.memberships.create(user=User.objects.create_user("founder"), role="owner")


def arguments_for(club, name, wanted):
    campaign = club.campaign
    numbers = {
        "faction": lambda: campaign.factions.first().pk,
        "term": lambda: campaign.kit_entries.first().pk,
        "discard": lambda: campaign.waiting.first().pk,
        "member": lambda: campaign.memberships.first().pk,
        "import": lambda: campaign.log.get(action="imported").pk,
        **dict.fromkeys(("territory", "card", "holders", "svg", "stand", "accept", "lapse"), lambda: 9),
    }
    values = {
        "slug": lambda: campaign.slug,
        "number": numbers.get(name.rpartition("-")[2], lambda: 1),
        "day": lambda: MARCH_8,
        "revision": lambda: campaign.entries.get(kind=name.rpartition("-")[2], number=1).revisions.get().pk,
    }
    return {key: values[key]() for key in wanted}
