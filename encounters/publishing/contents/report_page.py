"""The Report a game page, which only the published site has."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.published import PublishedRequest
from encounters.forms.buttons import StakeLabel
from encounters.forms.report_from_home import ReportFromHomeForm
from encounters.publishing.contents.reading import Reading
from encounters.publishing.contents.report_choices import report_choices
from encounters.publishing.contents.script_data import ScriptData
from encounters.rules.notation import EXAMPLE


def takes_games(reading: Reading) -> bool:
    today = reading.today
    return bool(
        today.cast.masters and today.board.holdings and not (today.victor or reading.campaign.closed_on)
    )


def page(request: PublishedRequest, reading: Reading) -> HttpResponse:
    context = {
        "moment": reading.today,
        "form": ReportFromHomeForm(reading.today.cast) if takes_games(reading) else None,
        # The script copies this button for each stake.
        "stake_button": [("", StakeLabel("Territory", "Buff"))],
        "example": EXAMPLE,
    }
    return render(request, "encounters/published/report.html", context)


def choices(request: PublishedRequest, reading: Reading) -> ScriptData:
    return ScriptData(report_choices(reading.today))
