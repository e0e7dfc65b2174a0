import datetime as dt
from collections.abc import Iterable

from django.core.management.base import CommandParser

from campaign.management.base import iso_date
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.tabular.write import as_csv
from encounters.exports.history import game_rows
from encounters.exports.listings import LISTINGS, STANDINGS_BY, as_json, encounters
from encounters.ledger.cast import Cast
from encounters.management.bases import CampaignCommand
from encounters.presenters.groupings import asked_grouping
from encounters.presenters.moment import Moment


class Command(CampaignCommand):
    help = "Prints one of a campaign's tables."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("what", choices=list(LISTINGS))
        parser.add_argument("--as-of", type=iso_date, help="as it stood at the end of that day")
        parser.add_argument("--by", metavar="{master,player,faction}", help="what the standings rank")
        parser.add_argument("--format", choices=["table", "json", "csv"], default="table")

    def run(
        self,
        campaign: Campaign,
        /,
        what: str,
        as_of: dt.date | None,
        format: str,
        by: str | None = None,
        **options: object,
    ) -> Iterable[str]:
        if by and what != "standings":
            raise Refusal("unreadable", f"--by groups the standings, and not the {what}. Leave it out.")
        listing = STANDINGS_BY[asked_grouping(by)] if by else LISTINGS[what]
        moment = Moment.as_of(Cast(campaign), as_of) if as_of else Moment.today(campaign)
        if (what, format) == ("encounters", "csv"):
            # These rows can be imported, so they name each crew as a report would.
            return [as_csv(game_rows(moment.cast, encounters(moment)))]
        items = listing.items(moment)
        if format == "json":
            return [as_json(items)]
        if format == "csv":
            return [as_csv(listing.rows(items))]
        return aligned(listing.rows(items, listing.brief))


def aligned(rows: Iterable[list[object]]) -> Iterable[str]:
    cells = [[_in_words(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return (
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else " ".join(str(value).split())
