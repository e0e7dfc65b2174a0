import pytest

from campaign.refusal import Refusal
from tests.support.casebook import rule_cases
from tests.support.club import Club, command


@pytest.mark.parametrize("case", rule_cases(), ids=lambda case: case.title)
def test_case_through_the_database(db, case):
    club = Club(case.before, rules=case.rules, borders=case.borders)
    for line in case.games[: -1 if case.refused else None]:
        club.play(line)
    if case.refused:
        before = club.holdings()
        with pytest.raises(Refusal) as refused:
            club.play(case.games[-1])
        assert refused.value.code == case.refused
        assert (club.holdings(), club.games()) == (before, len(case.games) - 1)
        return
    for number, line, let_stand in case.corrections:
        what = ["amend", "war", number, line] if line else ["void", "war", number]
        command(*what, "--reason", "a slip", *["--let-stand"] * let_stand)
    assert club.holdings() == case.after
    assert club.lapsed() == case.lapsed
