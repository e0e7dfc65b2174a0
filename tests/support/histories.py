"""Tangled histories from a seed, and ways to compare and count what a change does to them."""

import datetime as dt
import random
from contextlib import contextmanager, suppress
from unittest import mock

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaign.refusal import Refusal
from encounters.ledger import correct, decrees, derive, lapses, order, record, state, verify
from encounters.ledger.record import Dated
from encounters.models import Revision
from encounters.rules.report import Report, ReportedSide
from encounters.rules.staking import choices
from encounters.rules.values import USUAL_RULES, Act, Decree, HouseRules, Retirement
from territories.maps import shaping
from tests.support.club import MARCH_1, Club

DAYS = [MARCH_1 + dt.timedelta(days) for days in range(6)]


def random_game(book, chance, day):
    """It is legal at some moment of the day, or of the days beside it."""
    moment = order.day_start(day) + chance.choice(
        [0, 1, 2, *[order.PLACES_A_DAY] * 6, 2 * order.PLACES_A_DAY]
    )
    replay = state.replay_before(book.cast, moment)
    pair, sides = chance.sample(sorted(book.cast.masters), 2), []
    neighbours = book.cast.neighbours_under(replay.rules)
    for master, opponent, vp in zip(pair, pair[::-1], chance.choices(range(3), k=2), strict=True):
        offered = choices(replay.board, replay.rules, master, opponent, neighbours).territories
        sides.append(ReportedSide(master, book.cast.names[master], chance.choice(offered or [None]), vp))
    return Dated(day, Report(*sides, 50))


def _random_act(book, chance, rules):
    master, heir = chance.sample(sorted(book.cast.masters), 2)
    territory = chance.choice(sorted(book.cast.territories))
    return chance.choice(
        [
            Decree(Act.GRANT, territory, master),
            Decree(Act.GRANT, territory, heir),
            Decree(Act.SALT, territory),
            rules._replace(winning_share=chance.choice([55, 100]), draws_salt=chance.random() < 0.5),
            Retirement(master, heir),
        ]
    )


def tangled(seed):
    """A club with games, decrees, void games, and lapses that are open or accepted. Returns the dice too.

    An odd seed plays under last stands, prizes, friendlies and borders.
    """
    opening, rules = "Ramos 1 2; von Schill 3 4; Lilith 5 6; Pandora 7", USUAL_RULES
    if seed % 2:
        opening += "; nobody 8 9* 10"
        rules = HouseRules(last_stand=True, unclaimed="anyone", friendlies=True, borders=True)
    club, chance = Club(opening, rules=rules), random.Random(seed)
    with club.writing() as book:
        for day in DAYS:
            for _ in range(5):
                with suppress(Refusal), book.trial() as trial:
                    record.record(book, random_game(book, chance, day))
                    trial.keep()
            if chance.random() < 0.6:
                # A change of rules late in the week ends last stands.
                act = _random_act(book, chance, rules if day < DAYS[3] else rules._replace(last_stand=False))
                with suppress(Refusal):
                    decrees.issue(book, day, [act], "A reason")
        for entry in chance.sample(list(club.campaign.entries.all()), 3):
            correct.void(book, entry)
        for chain in lapses.chains(book.cast)[::2]:
            lapses.accept(book, chain)
    return club, chance


def result_of(club, change):
    """All that a change to the ledger stores, or else its refusal. The change is then taken back."""
    campaign = club.campaign
    with transaction.atomic():
        try:
            with club.writing() as book:
                change(book)
                assert verify.differences(book) == []
        except Refusal as refusal:
            return refusal.message
        result = {
            "entries": [(str(entry), entry.values()) for entry in campaign.entries.all()],
            "revisions": [
                (revision.entry_id, revision.log.summary, revision.knows_its_place, revision.values())
                for revision in Revision.objects.filter(entry__campaign=campaign).select_related("log")
            ],
            "log": list(
                campaign.log.values_list("author", "action", "summary", "reason", "details", "kind", "number")
            ),
            "told": [line.summary for line in book.lines],
            "retired": list(campaign.masters.values_list("retired_on")),
            "waiting": list(campaign.waiting.values_list("pk")),
        }
        transaction.set_rollback(True)
    return result


class Cost:
    queries = replays = plans = 0


@contextmanager
def counting():
    """Hands out a `Cost`, which is filled in when the block ends."""
    cost = Cost()
    with (
        CaptureQueriesContext(connection) as queries,
        mock.patch.object(derive, "replayed", wraps=derive.replayed) as replayed,
        mock.patch.object(shaping, "surveyed", wraps=shaping.surveyed) as planned,
    ):
        yield cost
    cost.queries, cost.replays, cost.plans = len(queries), replayed.call_count, planned.call_count
