"""A page is skipped only if making it again would give the same bytes."""

import datetime as dt
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from campaign import reloads
from campaign.models import Master, Player
from campaign.services.rows import Edit, save_row
from encounters.ledger import correct, decrees, seasons
from encounters.publishing.site import open_site
from encounters.rules.values import Act, Decree, HouseRules
from encounters.services import anonymise, roster
from encounters.services.nights import save_night
from territories.maps import store
from tests.encounters.ledger.awkward_steps import picks
from tests.encounters.ledger.test_machine import Ledger, days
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
            files = [file for file in files if file.fingerprint]
            contents = {file.path: file.render() for file in files}
        changed = {file.path for file in files if file.fingerprint != self.fingerprints.get(file.path)}
        for path in contents.keys() - changed:
            assert contents[path].decode() == self.contents[path].decode(), f"{path} would be stale"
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


def test_a_new_day_touches_only_the_strips_of_holders(club):
    club.both_games()
    publisher = Publisher(club.campaign)
    publisher.publish()
    with later(1):
        assert publisher.publish() == {f"territories/{number}/holders.svg" for number in (9, 12, 35)}


def test_a_new_release_or_address_touches_every_page(club, monkeypatch):
    club.play(GAME_1)
    publisher = Publisher(club.campaign)
    every_page = publisher.publish()
    monkeypatch.setattr(reloads, "PROGRAM", "the next release")
    assert publisher.publish() == every_page
    publisher.url = URL
    assert publisher.publish() == every_page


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
        lambda: edited(campaign, time_zone="Pacific/Auckland"),
        lambda: store.lay_out(campaign, 7),
        lambda: written(decrees.issue, MARCH_1 - dt.timedelta(9), [Decree(Act.SALT, 12)], "Earlier"),
        lambda: do(club, roster.merge_players, player_id=player("Visitor").pk, into_id=player("Emrys").pk),
        lambda: do(club, anonymise.anonymise, player_id=player("Jon M").pk),
        lambda: written(decrees.set_starting_rules, HouseRules(draws_salt=False), "Why not"),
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
    assert publisher.publish() == publisher.contents.keys()


class PublishedLedger(Ledger):
    """The ledger's random histories, with whatever else can change a page."""

    reached = set()

    def __init__(self):
        super().__init__()
        self.publisher = Publisher(self.campaign)
        self.now = dt.datetime.combine(MARCH_1 + dt.timedelta(3), dt.time(12), dt.UTC)
        self.clock = patch("django.utils.timezone.now", lambda: self.now)
        self.clock.start()

    def teardown(self):
        self.clock.stop()
        transaction.savepoint_rollback(self.savepoint)

    def one_of(self, rows, pick):
        rows = list(rows.order_by("pk"))
        return rows[pick % len(rows)]

    @rule(pick=picks, name=st.sampled_from(["Ann", "Bo", "Cy"]), model=st.sampled_from([Master, Player]))
    def rename(self, pick, name, model):
        row = self.one_of(model.objects.filter(campaign=self.campaign), pick)
        self.attempt("rename", save_row, model=model, edit=Edit({"name": name}, row.pk))

    @rule(pick=picks, other=picks)
    def set_usual_player(self, pick, other):
        master = self.one_of(self.campaign.masters, pick)
        master.played_by = self.player(other)
        master.save()

    @rule(pick=picks)
    def edit_buff(self, pick):
        territory = self.one_of(self.campaign.territories, pick)
        territory.buff += " and more"
        territory.save()
        self.reached.add("buff")

    @rule(day=days, ahead=st.sampled_from([0, 3]), pair=st.booleans(), count=st.integers(0, 4))
    def plan_night(self, day, ahead, pair, count):
        masters = self.campaign.masters.filter(pk__in=self.masters[:count])
        here = [seat_of(self.club, f"{name}:{master}") for name, master in zip("JESA", masters, strict=False)]
        values = {"date": day + dt.timedelta(ahead), "soulstones": 35}
        self.attempt("night", save_night, edit=Edit(values), here=here, pair=pair)

    @rule(pick=picks, other=picks)
    def put_a_game_at_a_table(self, pick, other):
        game = self.entry(pick, act="", void=False, nighttable=None)
        for night in self.campaign.nights.all()[other % 2 :][:1]:
            night.tables.filter(number=1).update(entry=game)

    @rule()
    def sleep(self):
        self.now += dt.timedelta(1)
        self.reached.add("a new day")

    @invariant()
    def no_skipped_page_is_stale(self):
        self.publisher.publish()


@pytest.mark.slow
def test_random_histories(db):
    """Goes on to the next seed until every kind of step has been taken."""
    wanted = {"record", "amend", "void", "move", "decree", "opening", "retire"}
    wanted |= {"rename", "merge", "anonymise", "buff", "night", "a new day"}
    quick = settings(max_examples=3, stateful_step_count=20, phases=[Phase.generate])
    for number in range(12):
        run_state_machine_as_test(seed(number)(PublishedLedger), settings=quick)
        if PublishedLedger.reached >= wanted:
            break
    assert PublishedLedger.reached >= wanted
