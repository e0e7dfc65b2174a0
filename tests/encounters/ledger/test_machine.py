"""Random histories under random house rules, checked after every step against a separate replay.

At the end of each, the site is backed up and restored.
"""

import datetime as dt
import io
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import dropwhile, permutations

import pytest
from django.db import transaction
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaign.refusal import Refusal
from encounters.archive.read import restore
from encounters.archive.write import write_checked
from encounters.ledger import correct, decrees, land, lapses, order, people, record, state
from encounters.ledger.cast import Cast
from encounters.presenters import consequences
from encounters.rules.report import Report, ReportedSide
from encounters.rules.staking import choices
from encounters.rules.values import Act, Decree, Holding
from territories.models import Territory
from tests.encounters.ledger.awkward_steps import AwkwardSteps, notes, picks, player_names
from tests.encounters.ledger.simple_replay import simple_replay
from tests.support.archives import past_their_limits, whole_site
from tests.support.club import MARCH_1, Club
from tests.support.strategies import house_rules

LAST_DAY = MARCH_1 + dt.timedelta(3)
days = st.integers(0, 3).map(lambda day: MARCH_1 + dt.timedelta(day))
scores = st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from(["", "", "", "a", "b"]))


class Ledger(AwkwardSteps):
    reached = set()

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.club = Club("Ramos 1 2; von Schill 3 4*; Lilith 5; nobody 7 8*")
        self.campaign = self.club.campaign
        self.masters = [master.pk for master in self.club.masters.values()]
        self.club.play("Ramos (J, #1) 3-1 von Schill (E, #3), 25ss")
        self.club.play("Ramos (J, #3) 0-1 Lilith (S, #5), 25ss", MARCH_1 + dt.timedelta(1))
        with self.club.writing() as book:
            correct.void(book, self.club.game(1))

    @initialize(rules=house_rules)
    def choose_rules(self, rules):
        with self.club.writing() as book:
            decrees.set_starting_rules(book, rules, "why")
        self.stake_off_the_border()

    def teardown(self):
        """Whatever the history, all that it stored is within its limits, and a backup restores to the same site."""
        backup = io.BytesIO()
        try:
            assert past_their_limits() == set()
            site = whole_site()
            write_checked(backup)
        finally:
            transaction.savepoint_rollback(self.savepoint)
        with transaction.atomic():
            assert restore("site.zip", backup).warnings == []
            assert whole_site() == site
            transaction.set_rollback(True)

    def do(self, name, change):
        """Previews the change and then makes it. Both must say the same, and a refusal must store nothing."""
        before = self.stored()
        try:
            with self.club.writing() as book, book.trial():
                snapshot = consequences.Snapshot.of(book.cast)
                change(book)
                previewed = consequences.since(book.cast, snapshot).lines()
        except Refusal as refusal:
            previewed = None
            self.reached.add(refusal.code)
        assert self.stored() == before
        if previewed:
            with self.club.writing() as book:
                change(book)
            assert consequences.since(Cast(self.campaign), snapshot).lines() == previewed
            self.reached.add(name)
        return bool(previewed)

    def correct(self, name, entry, change):
        """As `do`. A correction of a game may move only the territories that the game names, before or after."""
        named = entry.territory_ids
        before = set(self.campaign.holdings.values_list("territory", "holder", "salted"))
        with self.settling_again() if entry.act == "rules" else nullcontext():
            is_done = self.do(name, change)
        if is_done and entry.is_game:
            after = set(self.campaign.holdings.values_list("territory", "holder", "salted"))
            assert {territory for territory, _, _ in before ^ after} <= named | entry.territory_ids

    def stored(self):
        changes = list(
            self.campaign.changes.values_list("entry", "territory", "holder", "salted").order_by(
                "position", "step", "territory"
            )
        )
        return state.board_before(Cast(self.campaign), None).holdings, self.club.lapsed(), changes

    def last_stands(self):
        return list(self.campaign.entries.values_list("a_last_stand", "b_last_stand"))

    def entry(self, pick, **which):
        entries = list(self.campaign.entries.filter(**which))
        return entries[pick % len(entries)] if entries else None

    def report(self, at, pair, stakes, score, player="P"):
        cast = Cast(self.campaign)
        replay, sides = state.replay_before(cast, at), []
        for master, opponent, pick, vp in zip(pair, pair[::-1], stakes, score, strict=False):
            # Now and then it ignores the borders, which must be refused or else do no harm.
            neighbours = cast.neighbours_under(replay.rules) if pick % 5 else {}
            offered = choices(replay.board, replay.rules, master, opponent, neighbours).territories
            stake = offered[pick % len(offered)] if offered and pick % 6 else None
            sides.append(ReportedSide(master, player, stake, vp))
        return Report(*sides, 50, score[2])

    @rule(
        day=days,
        pair=st.permutations(range(4)),
        stakes=st.tuples(picks, picks),
        score=scores,
        player=player_names,
        notes=notes,
    )
    def record(self, day, pair, stakes, score, player, notes):
        report = self.report(order.day_end(day), [self.masters[n] for n in pair[:2]], stakes, score, player)
        report = report._replace(notes=notes)
        if self.do("record", lambda book: record.record(book, record.Dated(day, report))):
            newest = self.campaign.entries.games().order_by("number").last()
            expected = simple_replay(self.campaign)
            assert newest.number not in expected.illegal
            assert [(each.declined, each.prize) for each in newest.marks.values()] == expected.marks[
                newest.number
            ]
            self.check_last_stands([newest])

    def check_last_stands(self, games):
        expected = simple_replay(self.campaign).last_stands
        for game in games:
            assert [game.a_last_stand, game.b_last_stand] == expected[game.number]

    @contextmanager
    def settling_again(self):
        """For a change of rules. From the first game for which `last_stand` differs, every one is settled again."""
        games = self.campaign.entries.games().live()
        had_the_rule = {game.pk: game.a_last_stand is not None for game in games}
        yield
        if again := list(
            dropwhile(lambda game: had_the_rule[game.pk] == (game.a_last_stand is not None), games.all())
        ):
            self.check_last_stands(again)
            self.reached.add("settle again")

    @rule(
        pair=st.permutations(range(4)),
        games=st.lists(st.tuples(picks, picks, scores), min_size=3, max_size=3),
    )
    def play_a_night(self, pair, games):
        """Few other steps are games, and most house rules show only once some land has moved."""
        for turn, (a_stake, b_stake, score) in enumerate(games):
            self.record(LAST_DAY, pair[turn:], (a_stake, b_stake), score, "P", "")
        self.stake_off_the_border()

    def stake_off_the_border(self):
        """Tries a stake that only the borders forbid, if there is one. It must be refused."""
        cast = Cast(self.campaign)
        replay = state.replay_before(cast, None)
        for pair in permutations(self.masters[:4], 2):
            anywhere = choices(replay.board, replay.rules, *pair).territories
            allowed = choices(replay.board, replay.rules, *pair, cast.neighbours)
            if forbidden := [number for number in anywhere if not allowed.allows(number)]:
                report = self.report(None, pair, (1, 1), (1, 0, ""))
                game = record.Dated(LAST_DAY, report._replace(a=report.a._replace(stake=forbidden[0])))
                assert not self.do("record", partial(record.record, game=game))
                return

    @rule(score=scores)
    def leave_two_landless_to_meet(self, score):
        held = self.campaign.holdings.filter(holder__in=self.masters[2:4])
        releases = [
            Decree(Act.RELEASE, number)
            for number in held.order_by("pk").values_list("territory__number", flat=True)
        ]
        self.do("decree", lambda book: decrees.issue(book, LAST_DAY, releases, "why"))
        self.record(LAST_DAY, (2, 3), (0, 0), score, "P", "")

    @rule(pick=picks, day=st.none() | days, stakes=st.none() | st.tuples(picks, picks), score=scores)
    def amend(self, pick, day, stakes, score):
        entry = self.entry(pick, act="")
        old = Cast(self.campaign).report(entry)
        report = old._replace(a=old.a._replace(vp=score[0]), b=old.b._replace(vp=score[1]), conceded=score[2])
        if stakes:
            report = self.report(entry.position, (entry.b_master_id, entry.a_master_id), stakes, score)
        game = record.Dated(day or entry.date, report)
        self.correct("amend", entry, lambda book: correct.amend(book, entry, game))

    @rule(pick=picks)
    def void_or_restore(self, pick):
        entry = self.entry(pick)
        act = correct.restore if entry.void else correct.void
        self.correct(act.__name__, entry, lambda book: act(book, entry))

    @rule(pick=picks)
    def void_then_restore(self, pick):
        if entry := self.entry(pick, void=False):
            before, last_stands = self.stored(), self.last_stands()
            with self.club.writing() as book:
                correct.void(book, entry)
                correct.restore(book, entry)
            # Voiding a change of that rule settles last stands again, on the map as it is now.
            was_settled_again = entry.act == "rules" and self.last_stands() != last_stands
            assert was_settled_again or self.stored() == before

    @rule(pick=picks, other=picks)
    def move(self, pick, other):
        entry = self.entry(pick)
        before = self.entry(other, date=entry.date)
        self.correct(
            "move", entry, lambda book: correct.move(book, entry, None if before == entry else before)
        )

    @rule(pick=picks)
    def go_back(self, pick):
        if entry := self.entry(pick, revisions__isnull=False):
            self.correct("go back", entry, lambda book: correct.go_back(book, entry, entry.revisions.first()))

    @rule(pick=picks, day=days)
    def re_date_then_go_back(self, pick, day):
        entry = self.entry(pick, act="", void=False)
        if not entry or entry.date == day:
            return
        order_before, holdings_before = list(self.campaign.entries.all()), self.club.holdings()
        with suppress(Refusal):
            with self.club.writing() as book:
                correct.amend(book, entry, record.Dated(day, book.cast.report(entry)))
                correct.go_back(book, entry, entry.revisions.last())
            assert (list(self.campaign.entries.all()), self.club.holdings()) == (
                order_before,
                holdings_before,
            )
            self.reached.add("re-date and go back")

    @rule(day=days, pair=st.permutations(range(4)), act=st.sampled_from([None, Act.RELEASE, Act.GRANT]))
    def retire(self, day, pair, act):
        master, heir = (self.campaign.masters.get(pk=self.masters[n]) for n in pair[:2])
        self.do("retire", lambda book: people.retire(book, master, day, act, heir, "why"))

    @rule()
    def bring_back(self):
        if not self.campaign.masters.exclude(retired_on=None).exists():
            self.retire(LAST_DAY, (3, 0), None)
        master, before = self.campaign.masters.exclude(retired_on=None).first(), self.stored()
        self.do("bring back", lambda book: people.bring_back(book, master))
        assert self.stored() == before

    @precondition(lambda self: lapses.accepted_chains(Cast(self.campaign)))
    @rule()
    def reopen(self):
        chain = lapses.accepted_chains(Cast(self.campaign))[0]
        self.do("reopen", lambda book: lapses.reopen(book, chain))
        assert chain.territory in [each.territory for each in lapses.chains(Cast(self.campaign))]

    @precondition(lambda self: self.club.lapsed())
    @rule(act=st.sampled_from([lapses.let_stand, lapses.accept]))
    def settle(self, act):
        for chain in lapses.chains(Cast(self.campaign))[:1]:
            self.do(act.__name__, lambda book, chain=chain: act(book, chain))

    @precondition(lambda self: self.club.lapsed())
    @rule()
    def accept_then_reopen(self):
        self.settle(lapses.accept)
        self.reopen()

    @rule(day=days, act=st.sampled_from(Act), territory=st.integers(1, 6), master=st.integers(0, 3))
    def decree(self, day, act, territory, master):
        decree = Decree(act, territory, self.masters[master])
        self.do("decree", lambda book: decrees.issue(book, day, [decree], "why"))

    @precondition(lambda self: not self.campaign.territories.filter(number=6).exists())
    @rule(day=days)
    def new_land(self, day):
        with suppress(Refusal), self.club.writing() as book:
            land.add(
                book,
                [(Territory(campaign=self.campaign, number=6, name="New"), Holding(self.masters[3]))],
                day,
            )

    @rule(day=st.none() | days, rules=house_rules)
    def change_rules(self, day, rules):
        with self.settling_again():
            if day:
                self.do("rules", lambda book: decrees.issue(book, day, [rules], "why"))
            else:
                self.do("starting rules", lambda book: decrees.set_starting_rules(book, rules, "why"))

    @rule(pick=picks, day=days, rules=house_rules)
    def amend_rules(self, pick, day, rules):
        if not self.entry(pick, act="rules"):
            self.change_rules(MARCH_1, rules._replace(last_stand=not rules.last_stand))
        entry = self.entry(pick, act="rules")
        self.correct("amend rules", entry, lambda book: decrees.amend(book, entry, day, rules, "why", "why"))

    @rule(territory=st.integers(1, 5), master=st.integers(0, 3), salted=st.booleans())
    def change_opening(self, territory, master, salted):
        self.do(
            "opening", lambda book: land.set_opening(book, {territory: Holding(self.masters[master], salted)})
        )

    @invariant()
    def agrees_with_a_simple_replay(self):
        expected = simple_replay(self.campaign)
        assert (self.club.holdings(), self.club.lapsed()) == (expected.holdings, expected.lapsed)
        assert expected.holdings.keys() - {6} == {1, 2, 3, 4, 5, 7, 8}
        for game in self.campaign.entries.games().live():
            assert (game.a_last_stand is None) == (expected.last_stands[game.number][0] is None)
        self.reached.update(expected.seen)

    @invariant()
    def only_a_lapsed_stake_is_accepted(self):
        entries = self.campaign.entries.live()
        for side in "ab":
            accepted = entries.filter(**{f"{side}_accepted": True}).values_list(
                "number", f"{side}_stake__number"
            )
            assert set(accepted) <= self.club.lapsed()

    @invariant()
    def a_master_is_retired_by_one_entry(self):
        in_force = self.campaign.entries.filter(act="retire", void=False, came_back=False)
        retired = self.campaign.masters.exclude(retired_on=None)
        assert sorted(in_force.values_list("master", "date")) == sorted(
            retired.values_list("pk", "retired_on")
        )


@pytest.mark.slow
def test_random_histories(db):
    """Goes on to the next seed until every kind of step has been taken."""
    wanted = {"record", "amend", "void", "restore", "move", "let_stand", "decree", "rules", "opening"}
    wanted |= {"retire", "bring back", "accept", "reopen", "go back", "re-date and go back"}
    wanted |= {"ruling", "aliases", "merge", "anonymise", "next season"}
    wanted |= {"saved by a last stand", "prize won", "prize lost", "friendly", "stake-not-on-border"}
    wanted |= {"settle again", "amend rules"}
    for number in range(12):
        run_state_machine_as_test(
            seed(number)(Ledger), settings=settings(max_examples=10, stateful_step_count=25)
        )
        if Ledger.reached >= wanted:
            break
    assert Ledger.reached >= wanted
