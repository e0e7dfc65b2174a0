"""Judging a queue in memory gives the answers that the stored ledger gives for one game at a time."""

from functools import partial

import pytest

from campaign.refusal import Refusal
from encounters.ledger import lapses, order, player_reports, record, state, waiting
from encounters.ledger.faults import faults
from encounters.ledger.foresight import Foresight
from encounters.ledger.repeats import Repeats
from encounters.presenters.overrides import overrides, overrides_of_each
from encounters.presenters.receipts import foreseen
from tests.support.histories import DAYS, random_game, result_of, tangled

SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))]


def queue_for(book, chance):
    games = [random_game(book, chance, day) for day in DAYS for _ in range(4)]
    record.add_players(book, book.cast.names.values())
    return games


def comparable(verdict):
    return (verdict.code, verdict.message, verdict.field) if isinstance(verdict, Refusal) else verdict


def judged_together(book, games):
    """By `record.judge`, moving the refused games to the end of their day for as long as that helps."""
    sequence, best, refused = list(range(len(games))), {}, None
    while True:
        verdicts = dict(zip(sequence, record.judge(book, [games[i] for i in sequence]).verdicts, strict=True))
        now_refused = {index for index, verdict in verdicts.items() if isinstance(verdict, Refusal)}
        if refused is not None and len(now_refused) >= len(refused):
            return [best[index] for index in range(len(games))]
        best, refused = verdicts, now_refused
        sequence = sorted(sequence, key=lambda index: (games[index].date, index in now_refused))


def has_no_fault(cast, game, position):
    replay = state.replay_before(cast, position)
    return not list(faults(cast, replay, game.date, game.report.encounter(), str, position))


def lapses_or_is_refused(book, game):
    with book.trial():
        earlier = lapses.lapsed(book.cast)
        try:
            record.record(book, game)
        except Refusal:
            return True
        return bool(lapses.chains(book.cast, earlier))


@pytest.mark.parametrize("seed", SEEDS)
def test_verdicts_and_places(db, seed):
    club, chance = tangled(seed)
    with club.writing() as book:
        cast, games = book.cast, queue_for(book, chance)
        foresight = Foresight(cast, games)
        together = foresight.together(games)
        assert list(map(comparable, together)) == list(map(comparable, judged_together(book, games)))
        places, have_places = foresight.earlier_places(games), foresight.have_places(games)
        for game, place, has_place in zip(games, places, have_places, strict=True):
            assert comparable(foresight.alone(game)) == comparable(*record.judge(book, [game]).verdicts)
            of_the_day = order.on_day(club.campaign, game.date).live().reverse()
            expected = next((entry for entry in of_the_day if has_no_fault(cast, game, entry.position)), None)
            assert str(place) == str(expected)
            assert has_place == bool(expected or has_no_fault(cast, game, order.day_end(game.date)))
            assert foresight.is_doubtful(game) == lapses_or_is_refused(book, game)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_follows_an_accepted_game(db, seed):
    club, chance = tangled(seed)
    with club.writing() as book:
        cast, games = book.cast, queue_for(book, chance)
        foresight = Foresight(cast, games)
        accepted = [verdict for verdict in foresight.together(games) if not isinstance(verdict, Refusal)]
        assert accepted
        for verdict, overridden in zip(accepted, overrides_of_each(foresight, accepted), strict=True):
            receipt = foreseen(book, verdict)
            assert cast.masters.get(foresight.victor_after(verdict)) == receipt.victor
            assert overridden == overrides(cast, [receipt.entry])
            captured = {
                cast.territories[change.territory].pk
                for change in verdict.effects.changes
                if change.cause in ("captured", "claimed")
            }
            later = state.games(club.campaign).filter(date__gt=verdict.game.date)
            staking = next((entry for entry in later if entry.territory_ids & captured), None)
            assert str(foresight.later_game_staking_its_capture(verdict)) == str(staking)


def test_the_last_game_of_the_ledger_promises_its_victory(club):
    club.play("Ramos (Jon, #35) 3-1 von Schill (Emrys, #9), 25ss")
    game = club.dated("Ramos (Jon, #35) 3-1 Lilith (Sam, #12), 25ss")
    with club.writing() as book:
        foresight = Foresight(book.cast, [game])
        assert foresight.victor_after(foresight.alone(game)) == club.masters["Ramos"].pk


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_repeats_lookalikes_and_confirming(db, seed, monkeypatch):
    club, chance = tangled(seed)
    with club.writing() as book:
        cast, games = book.cast, queue_for(book, chance)
        games += [waiting.dated(cast, entry) for entry in club.campaign.entries.games()[::2]]
        for game in games:
            waiting.keep(book, game, reported_by=cast.player_named(chance.choice(game.report.sides).player))
        for report in club.campaign.waiting.all():
            report.seen_up_to = chance.choice([0, 10, report.seen_up_to])
            report.save()
        reports = list(club.campaign.waiting.all())
        repeats, lookalikes = (
            player_reports.repeats_of_each(cast, reports),
            player_reports.lookalikes(book, reports),
        )
        rivals = player_reports.rivals_of_each(reports)
        assert repeats and lookalikes and any(rivals.values())
        for report in reports:
            game = waiting.dated(cast, report)
            assert repeats.get(report.pk) == Repeats(cast, [game], after=report.seen_up_to).same(game)
            assert lookalikes.get(report.pk) == player_reports.lookalike(book, report, report.seen_up_to)
            assert rivals[report.pk] == player_reports.rivals(report, reports)
    confirm = partial(player_reports.confirm, reports=reports)
    passing_over = result_of(club, confirm)
    monkeypatch.setattr(Foresight, "is_doubtful", lambda self, game: False)
    assert passing_over == result_of(club, confirm)
