"""A digest of each entry of the ledger, and of each Master's, player's and territory's history.

They are worked out together, in a few queries and one pass, however many pages need them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet

from campaign.digests import digest
from encounters.ledger import state
from encounters.models import Change, Entry, Lapse, LogLine, Proclamation, Revision
from encounters.presenters.moment import Moment
from encounters.presenters.victory import victory
from encounters.rules.values import SIDES, Board, Holding

# Every column of a stored row, by name. Taking them all means that a new column cannot be forgotten.
Row = Mapping[str, Any]
MASTER_COLUMNS = ("a_master_id", "b_master_id", "master_id", "heir_id")
PLAYER_COLUMNS = ("a_player_id", "b_player_id")
TERRITORY_COLUMNS = ("a_stake_id", "b_stake_id", "territory_id")


def grouped(rows: QuerySet[Model], column: str) -> defaultdict[Any, list[Row]]:
    """Whole rows by one of their columns, each group in the query's order."""
    groups = defaultdict[Any, list[Row]](list)
    for row in rows.values():
        groups[row[column]].append(row)
    return groups


def _content(row: Row) -> list[object]:
    """Without what can change while the row says the same: a replay stores effects anew, and positions shift."""
    return [value for column, value in row.items() if column not in ("id", "position")]


class LedgerDigests:
    """Each mapping is by primary key. A digest covers the players that it names, but not the rest of the roster."""

    def __init__(self, today: Moment) -> None:
        self.today = today
        self.campaign = today.cast.campaign

    @cached_property
    def entries(self) -> list[Row]:
        """In the ledger's order."""
        return list(self.campaign.entries.values())

    @cached_property
    def players(self) -> dict[int | None, Row]:
        return {row["id"]: row for row in self.campaign.players.values()}

    @cached_property
    def receipts(self) -> dict[int, str]:
        """Of all that an entry's receipt, or its row in a history, can show."""
        lapses = grouped(Lapse.objects.filter(campaign=self.campaign), "entry_id")
        won = victory(self.today)
        own = {
            entry["id"]: digest(
                _content(entry),
                self.players_in(entry),
                [_content(effect) for effect in (*self._changes[entry["id"]], *lapses[entry["id"]])],
                won.master.pk if won and won.entry_id == entry["id"] else None,
            )
            for entry in self.entries
        }
        notices = Proclamation.objects.filter(campaign=self.campaign)
        stories = {pk: story for pk, *story in notices.values_list("pk", "notice__number", "notice__title")}
        return self._with_whole_acts(own, stories)

    @cached_property
    def records(self) -> dict[int, str]:
        """Of an entry's receipt, its stakes as they stood before it, and who recorded and corrected it."""
        log = {row["id"]: digest(row) for row in LogLine.objects.filter(campaign=self.campaign).values()}
        revisions = grouped(Revision.objects.filter(entry__campaign=self.campaign), "entry_id")
        own = {
            entry["id"]: digest(
                self.receipts[entry["id"]],
                [before.holdings.get(self.today.cast.numbers_by_pk[pk]) for pk in self._land_of(entry)],
                [before.is_landless(entry[column]) for column in ("a_master_id", "b_master_id")],
                log[entry["recorded_id"]],
                [(_content(old), self.players_in(old), log[old["log_id"]]) for old in revisions[entry["id"]]],
            )
            for entry, before in self._with_boards_before()
        }
        return self._with_whole_acts(own, {})

    @cached_property
    def decrees_by_notice(self) -> defaultdict[int | None, list[str]]:
        """The receipts of the acts that belong to each notice, in order."""
        notices = dict(Proclamation.objects.filter(campaign=self.campaign).values_list("pk", "notice"))
        found = defaultdict[int | None, list[str]](list)
        for proclamation, decrees in self._proclamations.items():
            found[notices[proclamation]].append(self.receipts[decrees[0]])
        return found

    @cached_property
    def master_histories(self) -> defaultdict[int, list[str]]:
        """The receipts of the entries that name each Master, or took land from them."""
        histories = defaultdict(list)
        for entry in self.entries:
            losers = (change["old_holder_id"] for change in self._changes[entry["id"]])
            for master in {*(entry[column] for column in MASTER_COLUMNS), *losers}:
                histories[master].append(self._placed(entry))
        return histories

    @cached_property
    def player_histories(self) -> defaultdict[int, list[str]]:
        histories = defaultdict(list)
        for entry in self.entries:
            for player in {entry[column] for column in PLAYER_COLUMNS}:
                histories[player].append(self._placed(entry))
        return histories

    @cached_property
    def last_masters(self) -> defaultdict[int, set[int]]:
        """The Master that each player had in their last game that counts. Both, if they played themselves."""
        masters = defaultdict[int, set[int]](set)
        for entry in self.entries:
            if not entry["void"]:
                sides = [(entry[f"{side}_player_id"], entry[f"{side}_master_id"]) for side in SIDES]
                for player, _ in sides:
                    masters[player] = {master for who, master in sides if who == player}
        return masters

    @cached_property
    def territory_histories(self) -> defaultdict[int, list[str]]:
        histories = defaultdict(list)
        for entry in self.entries:
            for territory in self._land_of(entry):
                histories[territory].append(self.receipts[entry["id"]])
        return histories

    @cached_property
    def first_day(self) -> object:
        """From which a hold from the start is counted."""
        return next((entry["date"] for entry in self.entries if not entry["void"]), None)

    @cached_property
    def games_by_day(self) -> defaultdict[object, list[int]]:
        days = defaultdict(list)
        for entry in self.entries:
            if entry["kind"] == Entry.Kind.ENCOUNTER:
                days[entry["date"]].append(entry["id"])
        return days

    def players_in(self, row: Row) -> list[Row | None]:
        """Of an entry, a revision or a night's table."""
        return [self.players.get(row[column]) for column in PLAYER_COLUMNS]

    @cached_property
    def _changes(self) -> defaultdict[int, list[Row]]:
        changes = Change.objects.filter(campaign=self.campaign)
        return grouped(changes.order_by("position", "step", "territory_id"), "entry_id")

    @cached_property
    def _proclamations(self) -> dict[int, list[int]]:
        """Each one's decrees, in order."""
        decrees = defaultdict(list)
        for entry in self.entries:
            if entry["proclamation_id"]:
                decrees[entry["proclamation_id"]].append(entry["id"])
        return decrees

    def _with_whole_acts(self, own: dict[int, str], more: Mapping[int, object]) -> dict[int, str]:
        """A decree is shown with the rest of its proclamation, so its digest covers theirs, and `more` of that."""
        digests = dict(own)
        for proclamation, decrees in self._proclamations.items():
            whole = digest([own[pk] for pk in decrees], more.get(proclamation))
            digests |= {pk: digest(own[pk], whole) for pk in decrees}
        return digests

    def _placed(self, entry: Row) -> str:
        """With its position, since a player's home merges several histories into one."""
        return f"{entry['position']} {self.receipts[entry['id']]}"

    def _land_of(self, entry: Row) -> list[int]:
        """The territories that it names or changed."""
        changed = (change["territory_id"] for change in self._changes[entry["id"]])
        return sorted({*(entry[column] for column in TERRITORY_COLUMNS if entry[column]), *changed})

    def _with_boards_before(self) -> Iterator[tuple[Row, Board]]:
        """The one board is moved on after each entry, so read it before asking for the next."""
        cast = self.today.cast
        board = state.board_before(cast, state.START)
        for entry in self.entries:
            yield entry, board
            for change in self._changes[entry["id"]]:
                holding = Holding(change["holder_id"], change["salted"])
                board.put(cast.numbers_by_pk[change["territory_id"]], holding)
