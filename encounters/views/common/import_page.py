"""What the import pages share: taking a file or a paste, reviewing it, and the example to download."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.http import HttpResponse
from django.shortcuts import render

from campaign.downloads import table_file, wants_file
from campaign.forms import show_refusal
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, only_previews, posted
from campaign.source import FileProblem, FileProblems, Source
from campaign.tabular.layout import Layout
from campaign.tabular.refusals import RivalSheets, WrongHeader
from campaign.uploads import PASTE_NAME, carried
from encounters.forms.columns import ColumnChoice, assign_columns, column_choices
from encounters.forms.imports import PasteForm

MOST_PROBLEMS_SHOWN = 100
MOST_ROWS_SHOWN = 200


@dataclass
class Review:
    """What an import page shows of a file before it is stored. It is filled in as far as the file can be read."""

    # Until this is true, the page goes on asking for a file.
    has_begun: bool = False
    layout: Layout | None = None
    problems: list[FileProblem] = field(default_factory=list)
    # Hidden fields that bring the file back with the next step.
    carried: dict[str, str] = field(default_factory=dict)
    # The sheets of a workbook to choose between, before any is read.
    sheets: list[str] = field(default_factory=list)
    # What only one kind of import shows.
    details: object = None

    def take_table(self, request: CampaignRequest, layout: Layout) -> None:
        assign_columns(layout, request.POST)
        self.has_begun, self.layout = True, layout

    @property
    def columns(self) -> list[ColumnChoice]:
        return column_choices(self.layout) if self.layout else []

    @property
    def has_header(self) -> bool:
        return self.layout is not None and self.layout.header >= 0

    @property
    def columns_need_a_look(self) -> bool:
        return not (self.details and self.has_header and all(column.chosen for column in self.columns))


def is_trial_run(request: CampaignRequest) -> bool:
    """Only the Import button stores a file."""
    return only_previews(request) or "save" not in request.POST


def import_page(
    request: CampaignRequest,
    template: str,
    kind: str,
    example: Sequence[Sequence[object]],
    read: Callable[[Source, Review], HttpResponse | None],
) -> HttpResponse:
    """`read` stores the file and says where to go, or else fills in the review. `kind` names the example's file."""
    if wants_file(request):
        return table_file(request, request.campaign, f"{kind}-template", example)
    form, review = PasteForm(posted(request), request.FILES or None), Review()
    if "start_over" in request.POST:
        form = form.started_over()
    elif form.is_valid():
        try:
            source = form.source()._replace(sheet=request.POST.get("sheet", "") if not request.FILES else "")
            if response := read(source, review):
                return response
        except FileProblems as refusal:
            review.problems = refusal.problems[:MOST_PROBLEMS_SHOWN]
        except RivalSheets as refusal:
            review.has_begun, review.sheets = True, refusal.sheets
        except WrongHeader as refusal:
            form.add_error(None, refusal.in_plain_words)
        except Refusal as refusal:
            if refusal.message.startswith(PASTE_NAME):  # A file's name keeps its case.
                refusal.message = refusal.message[0].upper() + refusal.message[1:]
            show_refusal(form, refusal)
        if review.has_begun:
            review.carried |= carried(source) | ({"sheet": source.sheet} if source.sheet else {})
    return render(request, template, {"form": form, "review": review})
