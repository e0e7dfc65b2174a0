"""Short ways to plan a club night and to read its tables."""

import datetime as dt
from functools import partial

from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.models.nights import Seat
from encounters.services.nights import save_night

USUAL_PLAYERS = {"Ramos": "Jon M", "von Schill": "Emrys", "Lilith": "Sam", "Pandora": "Alex"}


def do(club, service, **arguments):
    return perform(partial(service, **arguments), club.campaign, "a test").outcome


def seat_of(club, who):
    """From "Sam:Lilith", or "Sam" with their usual Master, or ":Lilith" for a Master with no player."""
    player, _, master = who.partition(":")
    masters, players = club.campaign.masters, club.campaign.players
    master = masters.get(name=master) if master else masters.filter(played_by__name=player).first()
    return Seat(master.pk, players.get_or_create(name=player)[0].pk if player else None)


def give_players(club):
    for master, player in USUAL_PLAYERS.items():
        player, _ = club.campaign.players.get_or_create(name=player)
        club.campaign.masters.filter(name=master).update(played_by=player)


def add_people(club, count):
    """Player 1 plays Master 1, and so on. None of them has land."""
    for number in range(1, count + 1):
        player = club.campaign.players.create(name=f"Player {number}")
        club.campaign.masters.create(name=f"Master {number}", played_by=player)
    return [f"Player {number}" for number in range(1, count + 1)]


def plan(club, *people, days=0, pair=True, **details):
    values = {"date": club.campaign.today() + dt.timedelta(days), "soulstones": 35, **details}
    here = [seat_of(club, who) for who in people]
    return club.campaign.nights.get(pk=do(club, save_night, edit=Edit(values), here=here, pair=pair).pk)


def tables(night):
    """Each table's two people, by its number."""
    return {
        table.number: {str(table.a_player or table.a_master), str(table.b_player or table.b_master)}
        for table in night.tables.all()
    }


def sitting_out(night):
    rows = night.attendance.exclude(sitting_out="")
    return {str(each.player or each.master): each.sitting_out for each in rows}


def attendee(night, name):
    return night.attendance.get(player__name=name).pk


def play_table(club, night, number):
    """Records a win for the table's first side, each staking their lowest territory."""
    table, held = night.tables.get(number=number), club.holdings()
    sides = []
    for master, player in ((table.a_master, table.a_player), (table.b_master, table.b_player)):
        land = sorted(number for number, (holder, _) in held.items() if holder == master.name)
        sides.append(f"{master} ({player}, #{land[0]})" if land else f"{master} ({player})")
    entry = club.play(f"{sides[0]} 3-1 {sides[1]}, 35ss", night.date)
    night.tables.filter(number=number).update(entry=entry)
    return entry
