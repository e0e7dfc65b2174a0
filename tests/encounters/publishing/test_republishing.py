"""A page is skipped only if making it again would give the same bytes."""

import datetime as dt
import random
from decimal import Decimal
from unittest.mock import patch

import pytest
from django.utils import timezone

from campaign import reloads
from campaign.services.rows import Edit, save_row
from encounters.ledger import correct, decrees, lapses, seasons
from encounters.publishing.contents.site import open_site
from encounters.rules.presets import LEAGUE
from encounters.rules.values import USUAL_RULES, Act, Decree, HouseRules
from encounters.services import anonymise, roster
from encounters.services.ledger_change import NO_TERMS
from encounters.services.nights import save_night
from encounters.services.proclamations import Draft, amend_proclamation, proclaim
from territories.maps import store
from tests.encounters.ledger.test_machine import Ledger
from tests.support.club import GAME_1, GAME_2, MARCH_1, MARCH_8, REVERSED_1
from tests.support.furnished import furnish
from tests.support.nights import do, give_players, plan, play_table, seat_of
from tests.support.published import URL


class Publisher:
    """Remembers what it was last given, as a folder does."""

    def __init__(self, campaign):
        self.campaign, self.url = campaign, ""
        self.fingerprints, self.contents = {}, {}

    def publish(self):
        """Checks each page that could have been skipped, and returns the paths of those that could not."""
        with open_site(self.campaign.pk, url=self.url) as files:
            files = [file for file in files if file.fingerprint and not file.is_dated]
            contents = {file.path: file.render() for file in files}
        changed = {file.path for file in files if file.fingerprint != self.fingerprints.get(file.path)}
        for path in contents.keys() - changed:
            assert contents[path] == self.contents[path], f"{path} would be stale"
        self.fingerprints, self.contents = {file.path: file.fingerprint for file in files}, contents
        return changed


def later(days):
    return patch("django.utils.timezone.now", return_value=timezone.now() + dt.timedelta(days))


def test_a_game_touches_only_the_pages_that_show_it(club):
    club.play(GAME_1)
    publisher = Publisher(club.campaign)
    publisher.publish()
    assert publisher.publish() == set()
    club.play(GAME_2, MARCH_8)
    changed = publisher.publish()
    assert {"encounters/2/index.html", "territories/9/index.html", "masters/1/index.html"} <= changed
    assert not changed & {"encounters/1/index.html", "territories/35/index.html"}


def test_a_new_day_touches_no_page(club):
    club.both_games()
    publisher = Publisher(club.campaign)
    publisher.publish()
    with later(1):
        assert publisher.publish() == set()


def test_a_home_follows_the_underdogs_soulstones_when_only_the_opponents_land_changes(club):
    give_players(club)
    with club.writing() as book:
        decrees.set_starting_rules(book, HouseRules(underdog=1), "Kinder")
    plan(club, "Sam", "Alex", days=7)
    publisher = Publisher(club.campaign)
    publisher.publish()
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.GRANT, 9, club.masters["Lilith"].pk)], "Coup")
    publisher.publish()
    home = f"players/{club.campaign.players.get(name='Alex').number}/index.html"
    assert b"2 extra soulstones" in publisher.contents[home]


def test_a_new_release_or_address_touches_every_page(club, monkeypatch, undrawn):
    club.play(GAME_1)
    publisher = Publisher(club.campaign)
    every_page = publisher.publish()
    monkeypatch.setattr(reloads, "PROGRAM", "the next release")
    assert publisher.publish() == every_page
    publisher.url = URL
    assert publisher.publish() >= every_page


@pytest.mark.slow
def test_a_season_of_changes(club):
    """Each step changes something that some page shows and that its own rows do not hold."""
    furnish(club, picture=False)
    campaign, night = club.campaign, club.campaign.nights.get()
    publisher = Publisher(campaign)

    def written(change, *arguments):
        with club.writing() as book:
            change(book, *arguments)

    def player(name):
        return campaign.players.get(name=name)

    def edited(row, **values):
        type(row).objects.filter(pk=row.pk).update(**values)

    steps = [
        lambda: give_players(club),
        lambda: plan(club, "Sam", "Alex", "Emrys", days=7),
        lambda: play_table(club, night, 1),
        lambda: written(correct.amend, club.game(1), club.dated(GAME_1)),
        lambda: written(correct.amend, club.game(1), club.dated(REVERSED_1.replace("Emrys", "Guest"))),
        lambda: written(correct.amend, club.game(1), club.dated(REVERSED_1)),
        lambda: edited(player("Guest"), name="Visitor"),
        lambda: edited(player("Sam"), name="Samuel"),
        lambda: edited(campaign.rulings.first(), entry=club.game(2), master=club.masters["Ramos"]),
        lambda: edited(campaign.rulings.first(), answer="No.", territory=campaign.territories.first()),
        lambda: edited(campaign.territories.first(), grants=campaign.kit_entries.first()),
        lambda: edited(campaign.kit_entries.first(), name="Aflame"),
        lambda: edited(club.masters["Ramos"], faction=campaign.factions.get()),
        lambda: edited(campaign.factions.get(), name="Arcanists"),
        lambda: edited(campaign.nights.last(), title="The final"),
        lambda: edited(campaign.notices.get(), text="Jon M has it."),
        lambda: edited(campaign.battlereports.get(), text="Jon M was lucky."),
        lambda: campaign.photos.update(caption="Jon M's crew"),
        lambda: edited(campaign, time_zone="Pacific/Auckland"),
        lambda: store.lay_out(campaign, 7),
        lambda: written(decrees.issue, MARCH_1 - dt.timedelta(9), [Decree(Act.SALT, 12)], "Earlier"),
        lambda: do(club, roster.merge_players, player_id=player("Visitor").pk, into_id=player("Emrys").pk),
        lambda: do(club, anonymise.anonymise, player_id=player("Jon M").pk),
        lambda: written(decrees.set_starting_rules, HouseRules(draws_salt=False), "Why not"),
        lambda: written(decrees.set_starting_rules, LEAGUE.rules, "Kinder"),
        lambda: written(correct.void, club.game(2)),
    ]
    publisher.publish()
    for step in steps:
        step()
        publisher.publish()
    for days_on in (1, 8):
        with later(days_on):
            publisher.publish()
    written(seasons.set_closed, True)
    # A picture has no header or footer to say that the campaign is closed.
    assert publisher.publish() == {path for path in publisher.contents if not path.startswith("pictures/")}


@pytest.mark.slow
def test_a_decree_of_many_territories(club):
    """The pages of each territory, and of its notice, tell of the whole act."""
    club.play(GAME_1)
    notices = club.campaign.notices
    notices.create(date=MARCH_8, title="Plague")
    draft = Draft(Act.SALT, MARCH_8, "Plague", territories=[9, 35], notice=1)
    publisher = Publisher(club.campaign)
    for step in (
        lambda: None,
        lambda: do(club, proclaim, draft=draft, terms=NO_TERMS),
        lambda: notices.update(title="Pox"),
        lambda: do(
            club, amend_proclamation, number=1, draft=draft._replace(territories=[9, 12]), terms=NO_TERMS
        ),
        lambda: club.play("Lilith (Sam, #12) 1-1 Pandora (Alex), 25ss", MARCH_1),
        lambda: notices.all().delete(),
    ):
        step()
        publisher.publish()
    assert b"It changes nothing for" in publisher.contents["territories/9/index.html"]


class RandomHistory:
    """The ledger's random steps, and whatever else can change a page. A step that is refused changes nothing."""

    def __init__(self, seed):
        self.random, self.ledger = random.Random(seed), Ledger()
        self.club, self.campaign = self.ledger.club, self.ledger.campaign
        self.now = dt.datetime.combine(MARCH_1 + dt.timedelta(3), dt.time(12), dt.UTC)

    def steps(self):
        ledger, pick, day, choice = self.ledger, self.pick, self.day, self.random.choice
        steps = [
            *[lambda: ledger.record(day(), self.pair(), (pick(), pick()), self.score(), choice("JESA"), "")]
            * 4,
            lambda: ledger.amend(
                pick(), choice([None, day()]), choice([None, (pick(), pick())]), self.score()
            ),
            lambda: ledger.void_or_restore(pick()),
            lambda: ledger.move(pick(), pick()),
            lambda: ledger.go_back(pick()),
            lambda: ledger.decree(day(), choice(list(Act)), 1 + pick() % 5, pick() % 4),
            lambda: ledger.settle(choice([lapses.let_stand, lapses.accept])),
            lambda: ledger.change_rules(
                day(),
                choice([USUAL_RULES, LEAGUE.rules])._replace(
                    winning_share=Decimal(choice([60, 100])),
                    staking_optional=True,
                    draws_salt=choice([True, False]),
                ),
            ),
            lambda: ledger.change_opening(1 + pick() % 5, pick() % 4, choice([True, False])),
            lambda: ledger.anonymise(pick(), "J"),
            lambda: ledger.give_aliases_and_merge(pick(), pick(), 20),
            *(
                self.rename,
                self.set_usual_player,
                self.edit_buff,
                self.plan_night,
                self.seat_a_game,
                self.sleep,
            ),
        ]
        steps = [
            *steps,
            *steps,
            lambda: ledger.retire(day(), self.pair(), choice([None, Act.RELEASE, Act.GRANT])),
        ]
        return self.random.sample(steps, len(steps))

    def pick(self):
        return self.random.randrange(60)

    def day(self):
        return MARCH_1 + dt.timedelta(self.pick() % 4)

    def pair(self):
        return self.random.sample(range(4), 2)

    def score(self):
        return self.pick() % 3, self.pick() % 3, ""

    def edit(self, rows, **values):
        row = self.random.choice(rows.order_by("pk")[:5])
        self.ledger.attempt("edit", save_row, model=rows.model, edit=Edit(values, row.pk))

    def rename(self):
        self.edit(
            self.random.choice([self.campaign.masters, self.campaign.players]), name=f"Name {self.pick()}"
        )

    def set_usual_player(self):
        self.campaign.masters.filter(pk=self.random.choice(self.ledger.masters[:4])).update(
            played_by=self.ledger.player(self.pick())
        )

    def edit_buff(self):
        self.edit(self.campaign.territories, buff=f"Another buff {self.pick()}")

    def plan_night(self):
        masters = self.campaign.masters.order_by("pk")[: 2 + self.pick() % 3]
        here = [seat_of(self.club, f"{name}:{master}") for name, master in zip("WXYZ", masters, strict=False)]
        values = {"date": self.day() + dt.timedelta(2), "soulstones": 35}
        self.ledger.attempt("night", save_night, edit=Edit(values), here=here, pair=self.pick() > 15)

    def seat_a_game(self):
        game = self.ledger.entry(self.pick(), act="", void=False, nighttable=None)
        for night in self.campaign.nights.all()[:1]:
            night.tables.filter(number=1).update(entry=game)

    def sleep(self):
        self.now += dt.timedelta(1)


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("seed", range(2))
def test_random_histories(db, monkeypatch, seed):
    history = RandomHistory(seed)
    monkeypatch.setattr("django.utils.timezone.now", lambda: history.now)
    publisher = Publisher(history.campaign)
    skipped = 0
    for step in history.steps():
        step()
        changed = publisher.publish()
        skipped += len(publisher.contents) - len(changed)
    assert skipped, "Nothing was put to the test."
