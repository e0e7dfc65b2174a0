"""A campaign's Masters, opening position and results, in the form that the importers read."""

from collections.abc import Iterator

from encounters.exports.listings import GAME
from encounters.importers import masters, neighbour_cells, territories
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.repeats import signature
from encounters.presenters.moment import Moment
from encounters.presenters.standings import holdings
from encounters.rules.legality import illegalities
from encounters.rules.values import Encounter, HouseRules

Rows = Iterator[list[object]]


def master_rows(cast: Cast) -> Rows:
    yield [column.name for column in masters.COLUMNS]
    for master in sorted(cast.masters.values(), key=lambda master: master.number):
        yield [
            master.name,
            master.faction.name if master.faction else "",
            master.aliases,
            master.titles,
            master.colour,
            cast.players[master.played_by_id].name if master.played_by_id else "",
            cast.names.get(master.crew_of_id, ""),
        ]


def opening_rows(cast: Cast) -> Rows:
    columns = [column.name for column in territories.COLUMNS]
    yield [*columns]
    start = Moment.after(cast, None)
    for row in holdings(start):
        neighbours = neighbour_cells.in_words(start.neighbours_of(row.territory))
        values = row.json() | {"duration": row.territory.duration, "neighbours": neighbours}
        yield [values[column] for column in columns]


def result_rows(cast: Cast) -> Rows:
    """The games that count. `rematch` marks a game that would otherwise be skipped as a repeat of an earlier row."""
    yield [*GAME, "notes", "rematch"]
    seen = set()
    for entry in state.games(cast.campaign).iterator():
        report = cast.report(entry)
        row: list[object] = [entry.date.isoformat()]
        for side in report.sides:
            row += [cast.name_in_a_report(side.master, side.player), side.player, side.stake, side.vp]
        game_signature = signature(Dated(entry.date, report))
        rematch = "yes" if game_signature in seen else ""
        seen.add(game_signature)
        yield [*row, report.soulstones, report.conceded, report.notes, rematch]


TABLES = {"masters": master_rows, "territories": opening_rows, "results": result_rows}


def tables_suffice(cast: Cast) -> bool:
    """Whether importing the three tables would give this campaign's map again."""
    replay = state.replay_before(cast, state.START)
    if replay.rules != HouseRules():
        return False
    for _, _, event in cast.events(cast.campaign.entries.all()):
        # The tables have no place for a decree, or for an upheld or declined stake.
        if not isinstance(event, Encounter):
            return False
        if any(side.upheld or side.declined for side in (event.a, event.b)):
            return False
        if illegalities(replay.board, event, replay.rules, cast.masters):
            return False
        replay.play(event)
    return True
