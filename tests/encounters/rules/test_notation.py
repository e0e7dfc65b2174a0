import re

import pytest

from campaign.names import Known, MasterIndex, key
from campaign.refusal import Refusal
from encounters.rules import notation
from encounters.rules.report import printed
from tests.support.casebook import CASES

MASTERS = [
    Known(1, "Dr Victor Ramos"),
    Known(2, "Von Schill"),
    Known(3, "Prof. Von Schtook"),
    Known(4, "Lady Justice", aliases=["Lady J"]),
    Known(5, "Som'er Teeth Jones"),
    Known(6, "Colette Du Bois", titles=["Smuggler"]),
    Known(7, "Bête Noire"),
]
GLOSSARY = notation.Glossary(MasterIndex(MASTERS), {35: "Broken Crypt", 9: "M&SU Ridley Office"})
PLAYERS = {key(name): name for name in ("Jon M", "Emrys")}


def cases(mark):
    heading = ""
    for line in (CASES / "notation.txt").read_text(encoding="utf-8").splitlines():
        if line[:2] in ("= ", "! "):
            heading = line
        elif line and not line.startswith("//") and heading[0] == mark:
            yield line, heading[2:]


@pytest.mark.parametrize(("line", "expected"), list(cases("=")))
def test_reads_as(line, expected):
    report = notation.read(line, GLOSSARY)
    a, b = (side._replace(player=PLAYERS.get(key(side.player), side.player)) for side in report[:2])
    assert printed(report._replace(a=a, b=b), {m.id: m.name for m in MASTERS}) == expected
    assert notation.looks_like_result(line, GLOSSARY)


@pytest.mark.parametrize(("line", "cause"), list(cases("!")))
def test_is_refused_by_its_cause(line, cause):
    with pytest.raises(Refusal) as refused:
        notation.read(line, GLOSSARY)
    for part in re.sub(" is suggested", "", cause).split("; "):
        assert part.lower() in refused.value.message.lower()
    assert notation.looks_like_result(line, GLOSSARY)


@pytest.mark.parametrize(
    "line",
    [
        "Spring league results",
        "[17/03/2021, 21:14:03] Jon: see you at 7:30 (bring dice)",
        "17/03/2021, 21:14 - Sam: anyone for 50ss on Thursday?",
        "that 3-1 was closer than it looked",
        "I want #9 back (and #12)",
        "next week 7-10pm, 50ss",
        "anyone for 50ss at 7:30? Bring terrain",
        "table 3 (by the door) is free 6:30 (ish)",
    ],
)
def test_chatter_is_no_result(line):
    assert not notation.looks_like_result(line, GLOSSARY)


@pytest.mark.parametrize(
    "line",
    [
        "Ramos beat Colette 5 to 2, 50ss",
        "Ramos #8 v Lady J #11, 2 VP to 5",
        "Ramos 2-5 Lady Justice",
        "Ramos (Sam, #8) 2",
    ],
)
def test_a_result_in_another_shape_is_not_passed_over(line):
    assert notation.looks_like_result(line, GLOSSARY)
