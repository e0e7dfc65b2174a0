"""All that the Report a game page looks up: each Master's stakes, what each game would do, and the line's wording."""

from itertools import product

from campaign import limits
from campaign.models import Master
from encounters.forms.buttons import ANOTHER
from encounters.forms.report_from_home import ReportFromHomeForm
from encounters.presenters.moment import Moment
from encounters.presenters.prospects import CONCESSIONS, Prospects
from encounters.rules.report import MISREAD_IN_A_PLAYER, Report, ReportedSide, printed, printed_master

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
    """For `report.js`."""
    form, prospects = ReportFromHomeForm(today.cast), Prospects(today)
    masters = form.masters()
    offered = [
        (master, _number(value))
        for master in masters
        for value, _ in form.pickers.stakes(master)
        if value != ANOTHER
    ]
    return {
        "masters": {master.number: _master(master, form, prospects) for master in masters},
        "sameMaster": prospects.same_master_refusal(masters[0]) if masters else "",
        "pairings": prospects.pairings(offered),
        "lines": _lines(),
        "misreadInAPlayer": MISREAD_IN_A_PLAYER.pattern,
        "most": {"vp": limits.VP, "name": limits.NAME},
    }


def _number(stake: str) -> int | None:
    return int(stake) if stake else None


def _master(master: Master, form: ReportFromHomeForm, prospects: Prospects) -> dict[str, object]:
    cast = form.cast
    # The organiser may give a crew another player before the line is read, so it must not lean on who plays.
    written = cast.master_index.own_name(master.pk) if master.pk in cast.crews else master.name
    stakes = [
        {
            "value": value,
            "title": label.title,
            "note": label.note,
            # Land that the Master has gained since the site was published is of no known kind.
            "kind": None if value == ANOTHER else prospects.kind_of(master, _number(value)),
        }
        for value, label in form.pickers.stakes(master)
    ]
    return {"name": master.name, "written": printed_master(written), "stakes": stakes}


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
