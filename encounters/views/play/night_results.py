"""One screen for a night's results. It is one form, so that sending a table never loses what was tapped for another."""

from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode

from campaign import limits
from campaign.access import organiser_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, is_live_preview
from campaign.submitting import go_on, submit
from encounters.forms.night_results import TableForm, has_score
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.repeats import signature
from encounters.models import Night, WaitingGame
from encounters.presenters.night_results import NightResults
from encounters.presenters.receipts import Receipt
from encounters.services.night_results import ResultsOutcome, TableResult, record_results
from encounters.services.record import GameOutcome

# In place of a table's number: every table that has a score.
ALL = "all"
OTHER_PEOPLE = "Other people sit here now, so what you had entered for this table was not stored."
OTHER_RESULT = "Someone else recorded this table meanwhile, with another result. Yours was not stored."


@dataclass
class Row:
    """One table on the screen."""

    form: TableForm
    # Of its game, once that is recorded.
    receipt: Receipt | None
    waiting_game: WaitingGame | None
    # What its result would do, if that was tried and not stored.
    preview: GameOutcome | None = None
    notice: str = ""
    # The page opens on the first table that needs another look.
    takes_focus: bool = False

    @property
    def needs_a_look(self) -> bool:
        return bool(self.notice or (not self.receipt and (self.preview or self.form.errors)))


@organiser_required
def night_results(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    outcome, kept = ResultsOutcome(), False
    if request.method == "POST":
        outcome, kept = _submit(request, night)
    # Read after the change, and so with whatever another organiser has recorded too.
    results = NightResults(Cast(campaign), night)
    rows = [_row(request, form, outcome) for form in _forms(request, results)]
    if is_live_preview(request):
        row = next((row for row in rows if str(row.form.table.number) == _pressed(request)), None)
        context = {"row": row, "prefix": f"t{_pressed(request)}", "is_live": True}
        return render(request, "encounters/play/_table_verdict.html", context)
    troubled = [row for row in rows if row.needs_a_look]
    cleared = _cleared_meanwhile(request, results)
    for table in cleared:
        messages.error(request, f"Table {table} was cleared meanwhile, so its result was not stored.")
    if kept:
        onward = go_on(request, outcome)
        if not troubled and not cleared:
            return onward
    if troubled:
        troubled[0].takes_focus = True
    elif _pressed(request) == ALL and not cleared and not any(row.form.is_begun for row in rows):
        messages.info(request, "No table has a score yet, so nothing was stored.")
    return render(request, "encounters/play/night_results.html", {"results": results, "rows": rows})


def _pressed(request: CampaignRequest) -> str:
    """The number of the table that was sent, or `ALL`. Empty if the page is only being looked at."""
    return request.POST.get("table", ALL) if request.method == "POST" else ""


def _forms(request: CampaignRequest, results: NightResults) -> list[TableForm]:
    """Every table's form. Those that were sent are bound, and the others only keep what was tapped."""
    sent = request.POST.dict() if request.method == "POST" else request.GET.dict()
    pressed = _pressed(request)
    forms = []
    for table in results.tables:
        is_sent = has_score(sent, table.number) if pressed == ALL else pressed == str(table.number)
        forms.append(TableForm(results, table, sent, is_checked=is_sent))
    return forms


def _submit(request: CampaignRequest, night: Night) -> tuple[ResultsOutcome, bool]:
    """Tries each table that was sent whole. Also returns whether anything was stored."""
    results = NightResults(Cast(request.campaign, for_showing=False), night)
    forms = [form for form in _forms(request, results) if not form.table.entry_id]
    whole = [result for form in forms if (result := _result(form))]
    if not whole:
        return ResultsOutcome(), False

    def back_to_the_screen(outcome: ResultsOutcome) -> str:
        left = [form for form in forms if form.table.number not in outcome.recorded]
        query = urlencode({name: value for form in left for name, value in form.taps.items()})
        return f"{request.path}{'?' if query else ''}{query}#table-{min(outcome.recorded)}"

    service = partial(record_results, night_number=night.number, results=whole)
    try:
        outcome, kept, _ = submit(request, request.campaign, service, back_to_the_screen)
    except Refusal as refusal:
        return ResultsOutcome(refused={result.number: refusal for result in whole}), False
    if not kept:
        outcome.held, outcome.recorded = outcome.held | outcome.recorded, {}
    return outcome, kept


def _result(form: TableForm) -> TableResult | None:
    """None for a form that was not sent, or that has an error."""
    try:
        return form.result() if form.is_valid() else None
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None


def _cleared_meanwhile(request: CampaignRequest, results: NightResults) -> list[int]:
    """The tables that were sent with a score, and are no longer there."""
    sent, seated = request.POST.dict(), {table.number for table in results.tables}
    return [
        number for number in range(1, limits.TABLES + 1) if number not in seated and has_score(sent, number)
    ]


def _row(request: CampaignRequest, form: TableForm, outcome: ResultsOutcome) -> Row:
    results, table = form.results, form.table
    row = Row(form, results.receipt(table), results.waiting_game(table))
    if request.method != "POST" or table.number in outcome.recorded:
        return row
    if form.is_for_other_people:
        row.notice = OTHER_PEOPLE if form.is_begun else ""
    elif row.receipt:
        row.notice = OTHER_RESULT if form.is_begun and not _agrees(form, row.receipt) else ""
    elif _result(form):
        row.preview = outcome.held.get(table.number)
        if refusal := outcome.refused.get(table.number):
            if is_live_preview(request):
                row.notice = refusal.message
            else:
                show_refusal(form, refusal)
    return row


def _agrees(form: TableForm, receipt: Receipt) -> bool:
    """Whether the form holds the result that is recorded."""
    result = _result(TableForm(form.results, form.table, form.sent, is_checked=True))
    recorded = Dated(receipt.entry.date, form.cast.report(receipt.entry))
    return result is not None and signature(result.game) == signature(recorded)
