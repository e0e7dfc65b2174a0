"""All that the Report a game page looks up: each Master's stakes, what each game would do, and the line's wording."""

from itertools import product

from campaign import limits
from encounters.forms.buttons import ANOTHER, offered_stakes, prize_choice
from encounters.forms.pickers import ANOTHER_TERRITORY
from encounters.forms.report_from_home import ReportFromHomeForm
from encounters.presenters.moment import Moment
from encounters.presenters.offers import MOST_PRIZE_BUTTONS, Offer
from encounters.presenters.prospects import CONCESSIONS, Prospects
from encounters.rules.report import MISREAD_IN_A_PLAYER, Report, ReportedSide, printed, printed_master
from encounters.rules.staking import adjoining, stakeable_land
from encounters.rules.values import Board

# What is printed in a line to find where each of its slots goes. None is part of another, and none needs quotes.
STAND_INS = {
    "Firstmaster": "{a.master}",
    "Firstplayer": "{a.player}",
    "1001": "{a.stake}",
    "1002": "{a.vp}",
    "Othermaster": "{b.master}",
    "Otherplayer": "{b.player}",
    "2001": "{b.stake}",
    "2002": "{b.vp}",
    "3001": "{soulstones}",
}


def report_choices(today: Moment) -> dict[str, object]:
    """For `report.js`. Each prize is told once, and so is each list of them, however many Masters share it."""
    form, prospects = ReportFromHomeForm(today.cast), Prospects(today)
    offers = [form.pickers.offer(master) for master in form.masters()]
    prize_lists = list(dict.fromkeys(tuple(offer.choices.prizes) for offer in offers if offer.choices.prizes))
    masters = {
        offer.master.number: _master(offer, prospects) | _prizes_of(offer, prize_lists, prospects)
        for offer in offers
    }
    choices: dict[str, object] = {
        "masters": masters,
        "sameMaster": prospects.same_master_refusal(offers[0].master) if offers else "",
        "pairings": prospects.pairings((offer.master, stake) for offer in offers for stake in _stakes(offer)),
        "lines": _lines(),
        "misreadInAPlayer": MISREAD_IN_A_PLAYER.pattern,
        "most": {"vp": limits.VP, "name": limits.NAME, "prizeButtons": MOST_PRIZE_BUTTONS},
    }
    if prize_lists:
        prizes = {number: _prize(today, number) for number in today.board.unclaimed()}
        choices |= {"prizes": prizes, "prizeLists": prize_lists, "samePrize": prospects.same_prize_refusal()}
    return choices


def _number(stake: str) -> int | None:
    return int(stake) if stake else None


def _stakes(offer: Offer) -> list[int | None]:
    return [*offer.choices.territories, *([None] if offer.choices.nothing else [])]


def _master(offer: Offer, prospects: Prospects) -> dict[str, object]:
    cast, master = offer.cast, offer.master
    # The organiser may give a crew another player before the line is read, so it must not lean on who plays.
    written = cast.master_index.own_name(master.pk) if master.pk in cast.crews else master.name
    stakes = [
        {
            "value": value,
            "title": label.title,
            "note": label.note,
            "kind": prospects.kind_of(master, _number(value)),
        }
        for value, label in offered_stakes(offer)
        if not label.is_prize
    ]
    # Land that the Master has gained since the site was published is of no known kind.
    another = {"value": ANOTHER, "title": "", "note": ANOTHER_TERRITORY, "kind": None}
    found: dict[str, object] = {
        "name": master.name,
        "written": printed_master(written),
        "stakes": [*stakes, another],
    }
    if against := _fronts(offer):
        found["against"] = against
    return found


def _fronts(offer: Offer) -> dict[int, list[str]]:
    """By an opponent's number: the values of the only land that may be staked against them, if that is not all."""
    cast, board, master = offer.cast, offer.board, offer.master.pk
    if not offer.rules.borders:
        return {}
    fronts = {
        cast.masters[other].number: stakeable_land(board, offer.rules, master, other, cast.neighbours)
        for other in adjoining(board, cast.neighbours, master)
    }
    return {
        other: list(map(str, land))
        for other, land in sorted(fronts.items())
        if len(land) < board.held[master]
    }


def _prizes_of(offer: Offer, prize_lists: list[tuple[int, ...]], prospects: Prospects) -> dict[str, object]:
    """Which of the lists is the Master's, and their kind of side with each sort of prize."""
    if not (prizes := offer.choices.prizes):
        return {}
    examples = {_sort(offer.board, number): number for number in prizes}
    return {
        "prizeList": prize_lists.index(tuple(prizes)),
        "prizeKinds": {sort: prospects.kind_of(offer.master, number) for sort, number in examples.items()},
    }


def _prize(today: Moment, number: int) -> dict[str, str]:
    value, label = prize_choice(today.cast, today.board, number)
    return {"value": value, "title": label.title, "note": label.note, "sort": _sort(today.board, number)}


def _sort(board: Board, prize: int) -> str:
    return "salted" if board.holdings[prize].salted else "unsalted"


def _lines() -> dict[str, dict[str, str]]:
    """The line with slots: by the letters of the sides that stake something, and then by who conceded."""
    return {
        staking: {conceded: _line(staking, conceded) for conceded in CONCESSIONS}
        for staking in map("".join, product(("", "a"), ("", "b")))
    }


def _line(staking: str, conceded: str) -> str:
    a = ReportedSide(1, "Firstplayer", 1001 if "a" in staking else None, 1002)
    b = ReportedSide(2, "Otherplayer", 2001 if "b" in staking else None, 2002)
    line = printed(Report(a, b, 3001, conceded), {1: "Firstmaster", 2: "Othermaster"})
    for stand_in, slot in STAND_INS.items():
        line = line.replace(stand_in, slot)
    return line
