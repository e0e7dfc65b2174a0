"""Nights, challenges, games and the roster in any order. Each step is done or refused, and leaves them sound."""

import datetime as dt
import random
from collections import Counter
from contextlib import suppress

import pytest

from campaign.refusal import Refusal
from campaign.services.rows import Edit
from encounters.archive.checks import check_campaign
from encounters.ledger.cast import Cast
from encounters.ledger.seating import Seating
from encounters.models import Entry
from encounters.models.seats import Seat
from encounters.services import challenges, correct, night_tables, nights, roster
from encounters.services.ledger_change import NO_TERMS, Terms
from encounters.services.night_attendance import set_attendance
from tests.support.challenges import ORGANISER, record
from tests.support.club import Club
from tests.support.nights import add_people, do, give_players


class Week:
    """Each method whose name is in `STEPS` does one thing to whatever there is."""

    STEPS = (
        *("plan", "attend", "pair", "challenge", "play", "play") * 3,
        *("move", "delete", "swap", "clear", "withdraw", "void", "retire", "merge", "remove"),
    )

    def __init__(self, club, chance):
        self.club, self.campaign, self.chance = club, club.campaign, chance

    def any(self, rows):
        if not (found := list(rows.order_by("pk"))):
            raise Refusal("not-found", "There is none yet.")
        return self.chance.choice(found)

    def day(self):
        return self.campaign.today() + dt.timedelta(self.chance.choice([-1, 0, 0, 0, 7]))

    def people(self):
        masters = self.campaign.masters.filter(retired_on=None)
        players = [*self.campaign.players.values_list("pk", flat=True), None]
        return [Seat(self.any(masters).pk, player) for player in players if self.chance.random() < 0.8]

    def stake(self, master):
        return min(
            self.campaign.holdings.filter(holder=master).values_list("territory__number", flat=True),
            default=None,
        )

    def at_a_night(self, service, **values):
        do(self.club, service, night_id=self.any(self.campaign.nights).pk, **values)

    def plan(self):
        edit = Edit({"date": self.day(), "soulstones": 35})
        do(self.club, nights.save_night, edit=edit, here=self.people(), pair=self.chance.random() < 0.5)

    def move(self):
        do(self.club, nights.save_night, edit=Edit({"date": self.day()}, self.any(self.campaign.nights).pk))

    def delete(self):
        self.at_a_night(nights.delete_night)

    def attend(self):
        self.at_a_night(set_attendance, here=self.people())

    def pair(self):
        self.at_a_night(self.chance.choice([night_tables.pair_night, night_tables.pair_again]))

    def clear(self):
        self.at_a_night(night_tables.clear_table, number=1)

    def swap(self):
        night = self.any(self.campaign.nights)
        first, second = (self.any(night.attendance).pk for _ in range(2))
        service = self.chance.choice([night_tables.swap, night_tables.set_table])
        do(self.club, service, night_id=night.pk, first_id=first, second_id=second)

    def challenge(self):
        a, b = (
            Seat(self.any(self.campaign.masters).pk, self.any(self.campaign.players).pk) for _ in range(2)
        )
        sides = {"player_id": a.player_id, "master_id": a.master_id, "opponent": b}
        sent = do(self.club, challenges.send_challenge, stake=self.stake(a.master_id), soulstones=35, **sides)
        number = self.campaign.challenges.get(pk=sent.pk).number
        do(
            self.club,
            challenges.accept_challenge,
            number=number,
            actor=ORGANISER,
            stake=self.stake(b.master_id),
        )

    def withdraw(self):
        number = self.any(self.campaign.challenges).number
        do(self.club, challenges.withdraw_challenge, number=number, actor=ORGANISER)

    def play(self):
        night = self.any(self.campaign.nights.filter(date__lte=self.campaign.today()))
        table, sides = self.any(night.tables), []
        for master, player in ((table.a_master, table.a_player), (table.b_master, table.b_player)):
            brought = master if self.chance.random() < 0.8 else self.any(self.campaign.masters)
            stake = self.stake(brought)
            sides.append(f"{brought} ({player or 'Guest'}{f', #{stake}' if stake else ''})")
        record(self.club, f"{sides[0]} 3-1 {sides[1]}, 35ss", (self.campaign.today() - night.date).days)

    def void(self):
        entry = self.any(self.campaign.entries)
        service = correct.restore if entry.void else correct.void
        do(self.club, service, which=correct.EntryNumber(entry.kind, entry.number), terms=Terms("A slip"))

    def retire(self):
        master, today = self.any(self.campaign.masters).pk, self.campaign.today()
        do(self.club, roster.retire, master_id=master, date=today, act=None, heir_id=None, terms=NO_TERMS)

    def merge(self):
        first, second = (self.any(self.campaign.players).pk for _ in range(2))
        do(self.club, roster.merge_players, player_id=first, into_id=second)

    def remove(self):
        rows = self.chance.choice([self.campaign.masters, self.campaign.players])
        do(self.club, roster.delete_people, model=rows.model, pks=[self.any(rows).pk])


def check(campaign):
    check_campaign(campaign)
    for night in campaign.nights.all():
        seating = Seating(Cast(campaign), night)
        assert not [each for each in seating.attendance if each.sitting_out and seating.tables_of(each.seat)]
        for game in Entry.objects.filter(nighttable__night=night):
            assert (game.date, game.void) == (night.date, False)
    for challenge in campaign.challenges.exclude(table=None).filter(entry=None):
        assert challenge.state == "accepted"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_order(db, client, seed):
    club = Club("Ramos 1 2 3; von Schill 4 5 6; Lilith 7 8 9; Pandora 10")
    give_players(club)
    add_people(club, 3)
    week, done = Week(club, random.Random(seed)), Counter()
    for step in week.chance.choices(Week.STEPS, k=90):
        with suppress(Refusal):
            getattr(week, step)()
            done[step] += 1
        check(club.campaign)
    assert len(done) > 5
    for row in (*club.campaign.nights.all(), *club.campaign.challenges.all(), *club.campaign.players.all()):
        assert client.get(row.get_absolute_url()).status_code == 200
