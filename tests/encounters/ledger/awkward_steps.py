"""Steps for the random histories that store awkward names, and texts at their limits."""

from contextlib import suppress
from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from campaign import limits
from campaign.models import Campaign, Player
from campaign.refusal import Refusal
from campaign.services.perform import perform
from campaign.services.rows import Edit, save_row
from encounters.ledger import dropped_reports, record, waiting
from encounters.ledger.book import commit
from encounters.rules.report import Report, ReportedSide
from encounters.services import anonymise, roster, rulings, seasons
from tests.support.club import MARCH_1

NAMES = [
    "J",
    "E",
    "Åsa O'Neil",
    "Former",
    "=1+1",
    '<b>"\\',
    "李",
    "🎲",
    "a;b",
    "Former player 1",
    "W" * limits.NAME,
]
player_names = st.sampled_from(NAMES)
picks = st.integers(0, 59)


def filled(words, limit):
    return (words * limit)[: limit - 1] + "."


def naming_everyone(limit):
    return filled(" ".join(NAMES[:-1]) + " ", limit)


NOTES = filled(naming_everyone(300) + "\n\u2028\t", limits.TEXT)
notes = st.sampled_from(["", NOTES])
AUTHOR = naming_everyone(150)


class AwkwardSteps(RuleBasedStateMachine):
    """For a machine with a `campaign`, its `masters` and a set of the steps that it has `reached`."""

    def attempt(self, name, service, **values):
        with suppress(Refusal):
            perform(partial(service, **values), self.campaign, AUTHOR)
            self.reached.add(name)

    def player(self, pick):
        players = list(self.campaign.players.order_by("number"))
        return players[pick % len(players)]

    @initialize(name=player_names, is_discarded=st.booleans())
    def store_texts_at_their_limits(self, name, is_discarded):
        values = {"subject": naming_everyone(limits.NAME), "question": NOTES, "answer": NOTES}
        self.attempt("ruling", rulings.save_ruling, edit=Edit(values))
        sides = ReportedSide(self.masters[0], name, None, 0), ReportedSide(self.masters[1], "S", None, 0)
        game = record.Dated(MARCH_1, Report(*sides, limits.SOULSTONES, "", NOTES))
        with commit(self.campaign, AUTHOR) as book:
            kept = waiting.keep(book, game, reported_by_id=self.player(0).pk, dispute=NOTES)
            if is_discarded:
                dropped_reports.discard(book, kept, NOTES)

    @rule(pick=picks, other=picks, length=st.sampled_from([20, limits.TEXT // 2, limits.TEXT]))
    def give_aliases_and_merge(self, pick, other, length):
        player, into = self.player(pick), self.player(other)
        for each in (player, into):
            aliases = ";".join(f"{each.number} {n} {'x' * 80}" for n in range(120))[:length]
            self.attempt("aliases", save_row, model=Player, edit=Edit({"aliases": aliases}, each.pk))
        self.attempt("merge", roster.merge_players, player_id=player.pk, into_id=into.pk)

    @rule(pick=picks, other_name=player_names)
    def anonymise(self, pick, other_name):
        self.attempt(
            "anonymise", anonymise.anonymise, player_id=self.player(pick).pk, other_names=[other_name]
        )

    @precondition(lambda self: Campaign.objects.count() == 1)
    @rule(carry_over=st.booleans())
    def start_next_season(self, carry_over):
        values = {"name": naming_everyone(limits.NAME), "slug": "n" * 50, "description": NOTES}
        self.attempt(
            "next season", seasons.start_next_season, values=values, owner_id=None, carry_over=carry_over
        )
