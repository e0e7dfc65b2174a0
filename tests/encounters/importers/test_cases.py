"""Each file in `cases/` gives its result by command. `tests/browser/test_import_cases.py` sends them through the pages."""

import re
from contextlib import nullcontext

import pytest
from django.core.management import CommandError

from tests.support.club import command
from tests.support.import_cases import CASES, EXPECTED, campaign_for, check_result


def test_every_file_has_a_result():
    assert {path.name for path in CASES.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", EXPECTED)
def test_by_command(db, name):
    case = EXPECTED[name]
    campaign = campaign_for(case)
    with (
        pytest.raises(CommandError, match=re.escape(case["refused"])) if "refused" in case else nullcontext()
    ):
        command(case["command"], "case", CASES / name, *case.get("options", []))
    check_result(case, campaign)
