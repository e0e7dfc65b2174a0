"""Invented files in forms that people save and paste, each with its right result in `expected.json`."""

import datetime as dt
import json
from pathlib import Path

from campaign.models import Campaign
from campaign.source import Source
from campaign.tabular.layout import find
from encounters.importers import territories
from encounters.ledger.book import commit
from tests.support.club import command

CASES = Path(__file__).parents[1] / "encounters" / "importers" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
MASTERS = ("Ramos", "Von Schill", "Lady Justice", "Seamus", "Lilith")
HOLDERS = ("Ramos", "Von Schill", "Ramos", "Von Schill", "Lady Justice", "Seamus", "Lilith")


def campaign_for(case):
    """It has land only for a file of results."""
    campaign = Campaign.objects.create(slug="case", name="Case")
    for name in MASTERS:
        campaign.masters.create(name=name)
    if case["command"] == "import_results":
        rows = [f"{number},Place {number},{holder}" for number, holder in enumerate(HOLDERS, 1)]
        source = Source("land", "\n".join(["number,name,holder", *rows]).encode())
        with commit(campaign, "a test") as book:
            territories.import_territories(book, find(source, territories.COLUMNS))
    return campaign


def _date(written, today, limit):
    if written == "yesterday":
        return str(today - dt.timedelta(1))
    if written.startswith("latest "):
        dates = (f"{year}-{written.removeprefix('latest ')}" for year in (limit.year, limit.year - 1))
        return next(date for date in dates if date <= str(limit))
    return written


def _dates(written, today):
    """Messages are in order, so a "latest" date is no later than the one after it."""
    found, limit = [], today
    for each in reversed(written):
        found.insert(0, _date(each, today, limit))
        limit = dt.date.fromisoformat(found[0])
    return found


def check_result(case, campaign):
    games, land = (
        json.loads(command("show", "case", what, "--format", "json"))
        for what in ("encounters", "territories")
    )
    assert [game["date"] for game in games] == _dates(case.get("dates", []), campaign.today())
    holders = {str(territory["number"]): territory["holder"] for territory in land}
    assert holders.items() >= case.get("holders", {}).items()
    if case["command"] != "import_results":
        wanted = case.get("territories", [])
        assert len(land) == len(wanted)
        assert all(any(territory.items() >= values.items() for territory in land) for values in wanted), land
