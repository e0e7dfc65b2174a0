"""Random histories, checked after every step against a replay that shares no code with the product's.

At the end of each, the site is backed up and restored.
"""

import datetime as dt
import io
from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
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
from encounters.models import Opening, StartingRules
from encounters.presenters import consequences
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import Act, Decree, Holding, HouseRules
from territories.models import Territory
from tests.encounters.ledger.awkward_steps import AwkwardSteps, notes, picks, player_names
from tests.support.archives import past_their_limits, whole_site
from tests.support.club import MARCH_1, Club

days = st.integers(0, 3).map(lambda day: MARCH_1 + dt.timedelta(day))
scores = st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from(["", "", "", "a", "b"]))
house_rules = st.builds(
    HouseRules, st.sampled_from([Decimal(100), Decimal(60)]), st.booleans(), st.booleans()
)


def simple_replay(campaign):
    openings = Opening.objects.filter(territory__campaign=campaign)
    holder = {o.territory.number: o.holder and o.holder.name for o in openings}
    salt = {o.territory.number: o.salted for o in openings}
    start = StartingRules.objects.filter(campaign=campaign).first()
    draws_salt, lapsed = start.draws_salt if start else True, set()
    related = ("a_master", "b_master", "a_stake", "b_stake", "territory", "master", "heir")
    for e in campaign.entries.filter(void=False).select_related(*related).order_by("date", "position"):
        if e.act == "rules":
            draws_salt = e.draws_salt
        elif e.act == "retire":
            for n in holder:
                if holder[n] == e.master.name and not e.keeps_land:
                    holder[n] = e.heir and e.heir.name
        elif e.act:
            n = e.territory.number
            if e.act == "open":
                holder[n], salt[n] = e.master and e.master.name, e.salted
            elif n in holder and e.act in ("grant", "release"):
                holder[n] = e.master.name if e.act == "grant" else None
            elif n in holder:
                salt[n] = e.act == "salt"
        else:
            lead = {"a": -1, "b": 1, "": e.a_vp - e.b_vp}[e.conceded]
            for me, stake, upheld, margin, foe, foe_declined in (
                (e.a_master, e.a_stake, e.a_upheld, lead, e.b_master, e.b_declined),
                (e.b_master, e.b_stake, e.b_upheld, -lead, e.a_master, e.a_declined),
            ):
                if not stake:
                    continue
                n = stake.number
                if upheld and n in holder:
                    holder[n] = me.name
                if holder.get(n) != me.name:
                    lapsed.add((e.number, n))
                elif margin > 0:
                    salt[n] = False
                elif margin == 0:
                    salt[n] = salt[n] or draws_salt
                elif not foe_declined:
                    holder[n] = foe.name
    return {n: (holder[n], salt[n]) for n in holder}, lapsed


class Ledger(AwkwardSteps):
    reached = set()

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.club = Club("Ramos 1 2; von Schill 3 4*; Lilith 5")
        self.campaign = self.club.campaign
        self.masters = [master.pk for master in self.club.masters.values()]
        self.club.play("Ramos (J, #1) 3-1 von Schill (E, #3), 25ss")
        self.club.play("Ramos (J, #3) 0-1 Lilith (S, #5), 25ss", MARCH_1 + dt.timedelta(1))
        with self.club.writing() as book:
            correct.void(book, self.club.game(1))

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
        except Refusal:
            previewed = None
        assert self.stored() == before
        if previewed:
            with self.club.writing() as book:
                change(book)
            assert consequences.since(Cast(self.campaign), snapshot).lines() == previewed
            self.reached.add(name)

    def stored(self):
        changes = list(
            self.campaign.changes.values_list("entry", "territory", "holder", "salted").order_by(
                "position", "step", "territory"
            )
        )
        return state.board_before(Cast(self.campaign), None).holdings, self.club.lapsed(), changes

    def entry(self, pick, **which):
        entries = list(self.campaign.entries.filter(**which))
        return entries[pick % len(entries)] if entries else None

    def report(self, at, pair, stakes, score, player="P"):
        board = state.board_before(Cast(self.campaign), at)
        sides = []
        for master, pick, vp in zip(pair, stakes, score, strict=False):
            held = board.land_of(master)
            sides.append(
                ReportedSide(master, player, held[pick % len(held)] if held and pick % 6 else None, vp)
            )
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
        self.do("record", lambda book: record.record(book, record.Dated(day, report)))

    @rule(pick=picks, day=st.none() | days, stakes=st.none() | st.tuples(picks, picks), score=scores)
    def amend(self, pick, day, stakes, score):
        entry = self.entry(pick, act="")
        old = Cast(self.campaign).report(entry)
        report = old._replace(a=old.a._replace(vp=score[0]), b=old.b._replace(vp=score[1]), conceded=score[2])
        if stakes:
            report = self.report(entry.position, (entry.b_master_id, entry.a_master_id), stakes, score)
        game = record.Dated(day or entry.date, report)
        self.do("amend", lambda book: correct.amend(book, entry, game))

    @rule(pick=picks)
    def void_or_restore(self, pick):
        entry = self.entry(pick)
        act = correct.restore if entry.void else correct.void
        self.do(act.__name__, lambda book: act(book, entry))

    @rule(pick=picks)
    def void_then_restore(self, pick):
        if entry := self.entry(pick, void=False):
            before = self.stored()
            with self.club.writing() as book:
                correct.void(book, entry)
                correct.restore(book, entry)
            assert self.stored() == before

    @rule(pick=picks, other=picks)
    def move(self, pick, other):
        entry = self.entry(pick)
        before = self.entry(other, date=entry.date)
        self.do("move", lambda book: correct.move(book, entry, None if before == entry else before))

    @rule(pick=picks)
    def go_back(self, pick):
        if entry := self.entry(pick, revisions__isnull=False):
            self.do("go back", lambda book: correct.go_back(book, entry, entry.revisions.first()))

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

    @precondition(lambda self: self.campaign.masters.exclude(retired_on=None).exists())
    @rule()
    def bring_back(self):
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
        if day:
            self.do("rules", lambda book: decrees.issue(book, day, [rules], "why"))
        else:
            self.do("starting rules", lambda book: decrees.set_starting_rules(book, rules, "why"))

    @rule(territory=st.integers(1, 5), master=st.integers(0, 3), salted=st.booleans())
    def change_opening(self, territory, master, salted):
        self.do(
            "opening", lambda book: land.set_opening(book, {territory: Holding(self.masters[master], salted)})
        )

    @invariant()
    def agrees_with_a_simple_replay(self):
        assert (self.club.holdings(), self.club.lapsed()) == simple_replay(self.campaign)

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
    for number in range(12):
        run_state_machine_as_test(
            seed(number)(Ledger), settings=settings(max_examples=10, stateful_step_count=25)
        )
        if Ledger.reached >= wanted:
            break
    assert Ledger.reached >= wanted
