"""Every claim of every recap in random seasons, checked against a separate replay, before and after corrections."""

import datetime as dt
import random
from contextlib import suppress
from decimal import Decimal
from itertools import permutations

import pytest

from campaign.refusal import Refusal
from encounters.ledger import correct, decrees, land, lapses, order, people, record, state
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import (
    claims,
    days_played,
    front_page,
    house_claims,
    past,
    recap_of,
    recaps_between,
)
from encounters.presenters.standings import standings
from encounters.rules import staking
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import USUAL_RULES, Act, Decree, Holding, HouseRules
from territories.models import Territory
from tests.encounters.presenters.recaps.replay import replay
from tests.support.club import MARCH_1, Club

DAYS = [MARCH_1 + dt.timedelta(5 * week) for week in range(9)]


def names(masters):
    return {master.name for master in masters}


def numbers(territories):
    return [territory.number for territory in territories]


def run_of_wins(form):
    return len(form) - len(form.rstrip("W"))


def lead_of(standing, leader):
    return standing.counted(leader) - max(standing.counted(m) for m in standing.masters if m != leader)


def check_victory(claim, day, today):
    master = claim.master.name
    assert master in day.after.victors() - day.before.victors()
    assert (claim.counted, claim.territories) == (day.after.counted(master), len(day.after.holder))
    assert claim.stands == (master in today.victors())


def check_new_leader(claim, day, today):
    assert day.after.leaders() == {claim.master.name} != day.before.leaders() == names(claim.former)
    assert claim.counted == day.after.counted(claim.master.name)
    assert claim.rank_before == day.before.rank(claim.master.name)
    assert claim.lead == lead_of(day.after, claim.master.name)
    assert claim.is_first_day == (bool(day.sides) and not any(day.before.games.values()))


def check_shared_lead(claim, day, today):
    assert names(claim.masters) == day.after.leaders() != day.before.leaders()
    assert len(claim.masters) > 1


def check_landless(claim, day, today):
    had_land = {master for master in day.before.masters if day.before.land(master)}
    assert names(claim.masters) == {master for master in had_land - day.retired if not day.after.land(master)}


def check_foothold(claim, day, today):
    master = claim.master.name
    assert not day.before.land(master)
    assert numbers(claim.land) == day.after.land(master) != []
    assert claim.is_first in (None, not any(master in owners for owners in day.before.owners.values()))


def check_leader_beaten(claim, day, today):
    assert day.before.leaders() == {claim.leader.name}
    assert (claim.master.name, claim.leader.name, "W") in {
        (s.master, s.opponent, s.result) for s in day.sides
    }


def check_haul(claim, day, today):
    gains = {
        master: len(day.after.land(master)) - len(day.before.land(master)) for master in day.after.masters
    }
    assert gains.pop(claim.master.name) == claim.gained > max(gains.values())


def check_perfect_record(claim, day, today):
    assert day.after.form(claim.master.name) == "W" * claim.wins != day.before.form(claim.master.name)


def check_first_win(claim, day, today):
    assert "W" not in day.before.form(claim.master.name)
    assert day.after.form(claim.master.name).index("W") == claim.after


def check_salting(claim, day, today):
    assert numbers(claim.land) == sorted(
        n for n, was in day.before.salt.items() if day.after.salt[n] and not was
    )


def check_rout(claim, day, today):
    wins = {(s.master, s.opponent, s.vp, s.against) for s in day.sides if s.result == "W"}
    assert (claim.master.name, claim.loser.name, *claim.score) in wins
    assert claim.score.first - claim.score.second == max(vp - against for _, _, vp, against in wins)


def check_lead_widened(claim, day, today):
    master = claim.master.name
    assert day.before.leaders() == day.after.leaders() == {master}
    assert claim.lead == lead_of(day.after, master) > lead_of(day.before, master)


def check_move(claim, day, today):
    master = claim.master.name
    assert claim.before == day.before.rank(master) != day.after.rank(master) == claim.after
    assert claim.is_shared == ([day.after.rank(other) for other in day.after.masters].count(claim.after) > 1)


def check_game_of_the_day(claim, day, today):
    told = (
        claim.master.name,
        claim.opponent.name,
        "D" if claim.is_draw else "W",
        claim.taken and claim.taken.number,
    )
    assert told in {(side.master, side.opponent, side.result, side.taken) for side in day.sides}


def check_streak(claim, day, today):
    assert claim.master.name in {side.master for side in day.sides}
    assert claim.wins == run_of_wins(day.after.form(claim.master.name))


def check_streak_ended(claim, day, today):
    master = claim.master.name
    form, games = day.after.form(master), day.after.games[master]
    ends = {
        (run_of_wins(form[:index]), games[index].opponent)
        for index in range(len(day.before.form(master)), len(form))
        if form[index] != "W"
    }
    assert (claim.wins, claim.opponent.name) in ends


def check_new_owner(claim, day, today):
    number, master = claim.territory.number, claim.master.name
    assert master not in day.before.owners[number]
    assert day.after.owners[number].index(master) + 1 == claim.nth


def check_prizes_won(claim, day, today):
    assert set(numbers(claim.land)) == {
        number for winner, number in day.prizes if winner == claim.master.name
    }


def check_last_stand(claim, day, today):
    assert (claim.master.name, claim.opponent.name, claim.territory.number) in day.last_stands
    assert day.after.holder[claim.territory.number] == claim.master.name


def check_friendly(claim, day, today):
    friendlies = {(s.master, s.opponent, s.result) for s in day.sides if s.number in day.friendlies}
    assert (claim.master.name, claim.opponent.name, "D" if claim.is_draw else "W") in friendlies


HOUSE_CHECKS = {
    house_claims.PrizesWon: check_prizes_won,
    house_claims.LastStand: check_last_stand,
    house_claims.Friendly: check_friendly,
}
CHECKS = {
    claims.Victory: check_victory,
    claims.NewLeader: check_new_leader,
    claims.SharedLead: check_shared_lead,
    claims.Landless: check_landless,
    claims.Foothold: check_foothold,
    claims.LeaderBeaten: check_leader_beaten,
    claims.Haul: check_haul,
    claims.PerfectRecord: check_perfect_record,
    claims.FirstWin: check_first_win,
    claims.Salting: check_salting,
    claims.Rout: check_rout,
    claims.LeadWidened: check_lead_widened,
    claims.Move: check_move,
    claims.GameOfTheDay: check_game_of_the_day,
    claims.Streak: check_streak,
    claims.StreakEnded: check_streak_ended,
    claims.NewOwner: check_new_owner,
}


def check_entries(recap, day):
    told = [
        (game.entry.number, side.master.name, side.vp, side.won)
        for game in recap.games
        for side in game.sides
    ]
    assert told == [(side.number, side.master, side.vp, side.result == "W") for side in day.sides]
    assert [decree.entry.number for decree in recap.decrees] == day.decrees
    lapsed = {(game.entry.number, lapse.territory) for game in recap.games for lapse in game.effects.lapses}
    assert lapsed == day.lapsed


def check_land(recap, day):
    told = {
        change.territory.number: (
            [each and each.name for each in change.holders],
            change.was_salted,
            change.salted,
        )
        for change in recap.land
    }
    assert told == {
        number: (holders, day.before.salt.get(number), day.after.salt[number])
        for number, holders in day.holders.items()
        if len(holders) > 1 or day.before.salt.get(number) != day.after.salt[number]
    }
    painted = {paint.number: (paint.holder or None, paint.salted) for paint in recap.paints}
    assert painted == {number: (day.after.holder[number], day.after.salt[number]) for number in told}


def check_nothing_is_missed(recap, day):
    def told(*kinds):
        return {claim.master.name for claim in recap.claims if isinstance(claim, kinds)}

    before, after = day.before, day.after
    is_new_leader = len(after.leaders()) == 1 and after.leaders() != before.leaders()
    assert told(claims.NewLeader) == (after.leaders() if is_new_leader else set())
    assert told(claims.Victory) == after.victors() - before.victors()
    assert told(claims.Foothold) == {
        master for master in after.masters if after.land(master) and not before.land(master)
    }
    assert told(house_claims.PrizesWon) == {winner for winner, _ in day.prizes}
    assert told(house_claims.LastStand) == {
        loser for loser, _, number in day.last_stands if after.holder[number] == loser
    }
    on_a_run = {side.master for side in day.sides if run_of_wins(after.form(side.master)) >= 3}
    assert told(claims.Streak, claims.PerfectRecord) == on_a_run
    assert {claim.territory.number for claim in recap.claims if isinstance(claim, claims.NewOwner)} == {
        number
        for number, owners in after.owners.items()
        if len(owners) >= 3 and owners != before.owners[number]
    }
    if any(before.games.values()):
        moved = {master for master in after.masters if before.rank(master) != after.rank(master)}
        assert names(move.master for move in recap.moves) == moved


def check_recaps(campaign, alone):
    """Returns the kinds of claim that were made. `alone` is a day to read by itself too."""
    days = replay(campaign)
    played = [date for date, day in days.items() if day.sides]
    assert days_played(campaign) == played
    today = Moment.today(campaign)
    recaps = recaps_between(campaign, DAYS[0], DAYS[-1])
    assert [recap.day for recap in recaps] == list(days)
    by_itself, latest = recap_of(campaign, alone), front_page(today, standings(today), 5).recap
    assert bool(by_itself) == (alone in played)
    assert latest.day == played[-1]

    kinds = set()
    for recap in filter(None, [*recaps, by_itself, latest]):
        day = days[recap.day]
        for claim in [*([recap.lead] if recap.games else []), *recap.claims, *recap.moves]:
            (CHECKS | HOUSE_CHECKS)[type(claim)](claim, day, days[max(days)].after)
            assert "None" not in str(claim.sentence)
            kinds.add(type(claim))
        assert not any("None" in str(change.sentence) for change in recap.land)
        check_entries(recap, day)
        check_land(recap, day)
        check_nothing_is_missed(recap, day)
    headlines = {recap.day: str(recap.headline) for recap in recaps if recap.games}
    assert all(str(recap.headline) == headlines[recap.day] for recap in (by_itself, latest) if recap)
    return kinds


class Season:
    """Random games, decrees and corrections. A step that is refused changes nothing."""

    def __init__(self, seed, rules=USUAL_RULES):
        self.rules = rules
        self.random = random.Random(seed)
        opening = "Ramos 1 2; von Schill 3 4; Lilith 5 6; Pandora 7 8*"
        if rules != USUAL_RULES:
            opening = "Ramos 1 2; von Schill 3; nobody 4 5 6* 7 8*"
        self.club = Club(opening, f"war-{seed}", rules)
        self.campaign = self.club.campaign
        self.campaign.masters.create(name="Latecomer")
        self.masters = list(self.campaign.masters.order_by("pk"))

    def attempt(self, step, *arguments):
        with suppress(Refusal), self.club.writing() as book:
            step(book, *arguments)

    def report(self, book, position):
        board, sides = state.board_before(book.cast, position), []
        rules = state.rules_before(self.campaign, position)
        for master, opponent in permutations(self.random.sample(self.masters, 2)):
            allowed = staking.choices(board, rules, master.pk, opponent.pk, book.cast.neighbours_under(rules))
            stake = self.random.choice([*allowed.land, *allowed.prizes[:1], *[None] * allowed.nothing])
            scores = (1, 2, 2, 3, 7) if master == self.masters[0] else (0, 1, 1, 2)
            sides.append(ReportedSide(master.pk, "P", stake, self.random.choice(scores)))
        return Report(*sides, 50, self.random.choice(["a", "b", *[""] * 14]))

    def entry(self, **which):
        return self.random.choice(self.campaign.entries.filter(**which))

    def play(self, book, day):
        record.record(book, record.Dated(day, self.report(book, order.day_end(day))))

    def amend(self, book, day):
        entry = self.entry(act="")
        old = book.cast.report(entry)
        report = old._replace(a=old.a._replace(vp=old.b.vp), b=old.b._replace(vp=old.a.vp))
        correct.amend(book, entry, record.Dated(self.random.choice([day, entry.date]), report))

    def void_or_restore(self, book, day):
        entry = self.entry()
        (correct.restore if entry.void else correct.void)(book, entry)

    def move(self, book, day):
        correct.move(book, self.entry(), None)

    def uphold(self, book, day):
        for chain in lapses.chains(book.cast)[:1]:
            lapses.let_stand(book, chain)

    def decree(self, book, day):
        act, master = self.random.choice(list(Act)), self.random.choice(self.masters)
        decrees.issue(book, day, [Decree(act, self.random.randint(1, 8), master.pk)], "Why")

    def open_land(self, book, day):
        territory = Territory(
            campaign=self.campaign, number=self.campaign.territories.count() + 1, name="New"
        )
        land.add(book, [(territory, Holding(self.random.choice([None, self.masters[1].pk])))], day)

    def retire(self, book, day):
        master, heir = self.random.sample(list(self.campaign.masters.all()), 2)
        people.retire(book, master, day, self.random.choice([None, Act.RELEASE, Act.GRANT]), heir, "Why")

    def change_rules(self, book, day):
        decrees.issue(
            book,
            day,
            [self.rules._replace(winning_share=Decimal(51), draws_salt=self.random.random() < 0.5)],
            "Why",
        )

    def corrections(self):
        steps = [self.play, self.amend, self.amend, self.void_or_restore, self.void_or_restore, self.move]
        steps += [self.uphold, self.decree, self.decree, self.open_land, self.retire, self.change_rules]
        return self.random.sample(steps, len(steps))


def check_season(seed, rules=USUAL_RULES):
    season = Season(seed, rules)
    for day in DAYS:
        for _ in range(season.random.choice([1, 1, 3, 4])):
            season.attempt(season.play, day)
    kinds = check_recaps(season.campaign, DAYS[-2])
    for step in season.corrections():
        season.attempt(step, season.random.choice(DAYS))
        kinds |= check_recaps(season.campaign, season.random.choice(DAYS))
    return kinds


def test_every_kind_of_claim_has_a_check():
    assert CHECKS.keys() == {kind for kind in vars(claims).values() if hasattr(kind, "__dataclass_fields__")}
    own = [kind for kind in vars(house_claims).values() if hasattr(kind, "sentence")]
    assert HOUSE_CHECKS.keys() == set(own)


def test_one_season(db):
    assert len(check_season(0)) > len(CHECKS) / 2


@pytest.mark.slow
def test_seasons_until_every_kind_of_claim_is_made(db, monkeypatch):
    # So that a streak is read back in several goes.
    monkeypatch.setattr(past, "GAMES_AT_ONCE", 2)
    kinds = set()
    for seed in range(1, 20):
        kinds |= check_season(seed)
        if kinds == CHECKS.keys() and seed >= 4:
            break
    assert kinds == CHECKS.keys()


@pytest.mark.slow
def test_seasons_under_house_rules(db):
    league = HouseRules(last_stand=True, unclaimed="landless", friendlies=True)
    border_war = HouseRules(staking_optional=True, last_stand=True, unclaimed="anyone", borders=True)
    kinds = (
        check_season(1, league)
        | check_season(2, border_war)
        | check_season(3, league._replace(unclaimed="decree"))
    )
    assert kinds >= HOUSE_CHECKS.keys()
