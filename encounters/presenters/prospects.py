"""What any next game would do, as a table that a script can look up without knowing the rules.

Each stake is judged alone, so all that matters about a side is its kind: what it stakes, and how near its Master is to
victory. One game between real sides is played for each two kinds and each ending. Its receipt, with slots such as
`{a.master}` in place of the names, then serves for every game of that sort. So the table does not grow with the campaign.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from campaign.models import Master, Player
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Party, Receipt
from encounters.presenters.sentence import Score, Sentence
from encounters.rules.control import is_winning_share, victor
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.resolve import resolve_encounter
from encounters.rules.staking import is_last_stand
from encounters.rules.values import SIDES, Board, Effects, Encounter, Side

# A score for each side that may be ahead on VP.
SCORES = {"a": (2, 1), "level": (1, 1), "b": (1, 2)}
CONCESSIONS = ("", *SIDES)
# One game can capture one territory and unsalt another.
GAINS = (1, 2)


class Prospect(NamedTuple):
    """A receipt, with slots."""

    headline: str
    outcomes: list[str]


class Prospects:
    def __init__(self, today: Moment) -> None:
        self.today, self.cast = today, today.cast
        # Borders decide which stakes are offered, and not how those fare.
        self.rules = today.rules._replace(borders=False)
        # Games are tried on this copy, and taken back.
        self.board = Board(today.board.holdings)

    def kind_of(self, master: Master, stake: int | None) -> str:
        """Two sides of one kind fare alike in any game."""
        if stake is not None:
            kind = "salted" if self.board.holdings[stake].salted else "unsalted"
            if self.board.is_unclaimed(stake):
                kind += "-prize"
            elif is_last_stand(self.board, self.rules, master.pk, stake):
                kind += "-last-stand"
        else:
            kind = "landless" if self.board.is_landless(master.pk) else "declined"
        counted, territories = self.board.counted[master.pk], len(self.board.holdings)
        for gain in GAINS:
            if is_winning_share(counted + gain, territories, self.rules):
                return f"{kind}-{gain}-short"
        return kind

    def same_master_refusal(self, master: Master) -> str:
        """Why no Master may meet themselves, with a slot for the name."""
        side = Side(master.pk, None, 0)
        found = illegalities(self.board, Encounter(side, side), self.rules, self.cast.masters)
        problem = next(problem for problem in found if problem.code == Code.SAME_MASTER)
        return explain(problem, self.board, {master.pk: "{a.master}"})

    def same_prize_refusal(self) -> str:
        """Why both sides may not name one prize, with a slot for its number."""
        return explain(Illegality(Code.STAKE_NOT_HELD, None, 0), self.board, {}).replace("#0", "#{a.number}")

    def pairings(self, offered: Iterable[tuple[Master, int | None]]) -> dict[str, dict[str, object]]:
        """For each two kinds among these Masters and stakes, as "KIND KIND": a `refusal`, or else the `endings`."""
        stakes_by_kind: dict[str, dict[int, list[int | None]]] = defaultdict(lambda: defaultdict(list))
        for master, stake in offered:
            stakes_by_kind[self.kind_of(master, stake)][master.pk].append(stake)
        # A Master's second stake of a kind serves when the other side has named their first as a prize.
        sides = {
            kind: [Side(master, stake, 0) for master, stakes in by_master.items() for stake in stakes[:2]]
            for kind, by_master in stakes_by_kind.items()
        }
        table = {}
        for first, second in product(sorted(sides), repeat=2):
            games = (
                Encounter(a, b)
                for a, b in product(sides[first], sides[second])
                if a.master != b.master and (a.stake is None or a.stake != b.stake)
            )
            if game := next(games, None):
                table[f"{first} {second}"] = self._pairing(game.played_on(self.board, self.rules))
        return table

    def _pairing(self, game: Encounter) -> dict[str, object]:
        """Its endings go by who is ahead on VP, and then by who conceded."""
        if found := illegalities(self.board, game, self.rules, self.cast.masters):
            slots = {side.master: f"{{{letter}.master}}" for letter, side, _ in game.sides()}
            return {"refusal": explain(found[0], self.board, self.cast.names | slots, rules=self.rules)}
        endings: dict[str, dict[str, object]] = defaultdict(dict)
        for (ahead, (vp_a, vp_b)), conceded in product(SCORES.items(), CONCESSIONS):
            ended = Encounter(game.a._replace(vp=vp_a), game.b._replace(vp=vp_b), conceded)
            endings[ahead][conceded] = _with_slots(self._receipt(ended))._asdict()
        return {"endings": dict(endings)}

    def _receipt(self, game: Encounter) -> Receipt:
        effects = resolve_encounter(self.board, game, self.rules)
        winner = victor(self.board, self.rules)
        for change in effects.changes:
            self.board.put(change.territory, self.today.board.holdings[change.territory])
        return imagined_receipt(self.cast, game, effects, winner)


def imagined_receipt(cast: Cast, game: Encounter, effects: Effects, winner: int | None = None) -> Receipt:
    """The receipt of a game that nobody has played. Its players and its size are stand-ins."""
    entry = Entry(kind=Entry.Kind.ENCOUNTER, conceded=game.conceded, soulstones=1)
    receipt = Receipt(cast, entry, effects, cast.masters.get(winner))
    receipt.sides = [
        Party(
            letter=letter,
            master=cast.masters[side.master],
            player=Player(name=letter),
            stake=cast.territories.get(side.stake),
            vp=side.vp,
            declined=side.declined,
            buff="",
            lapsed=False,
            won=letter == game.outcome,
            last_stand=bool(side.last_stand),
            prize=side.prize,
        )
        for letter, side, _ in game.sides()
    ]
    return receipt


def _with_slots(receipt: Receipt) -> Prospect:
    # By identity, because an unsaved player cannot be hashed.
    slots = {
        id(thing): f"{{{side.letter}.{name}}}"
        for side in receipt.sides
        for name, thing in (("master", side.master), ("player", side.player), ("stake", side.stake))
    }
    vp_a = receipt.sides[0].vp
    outcomes = [_slotted(sentence, slots, vp_a) for sentence in receipt.outcomes]
    return Prospect(_slotted(receipt.headline, slots, vp_a), outcomes)


def _slotted(sentence: Sentence, slots: Mapping[int, str], vp_a: int) -> str:
    words = []
    for part in sentence.parts:
        if isinstance(part, Score):
            words.append("{a.vp}–{b.vp}" if part.first == vp_a else "{b.vp}–{a.vp}")
        elif isinstance(part, int):
            words.append("{soulstones}")
        else:
            words.append(part if isinstance(part, str) else slots[id(part)])
    return "".join(words)
