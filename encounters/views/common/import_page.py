"""What the import pages share: taking a file or a paste, assigning its columns, and the example to download."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.downloads import table_file, wants_file
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.source import FileProblems, Source
from campaign.tabular.layout import Layout
from campaign.uploads import UploadForm, carried

MOST_COLUMNS = 40
Context = dict[str, Any]


class PasteForm(UploadForm):
    missing = "Paste something, or choose a file."
    pasted = forms.CharField(
        label="Paste it here", required=False, strip=False, widget=forms.Textarea({"rows": 9})
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, TSV, xlsx, ods or text.")
    field_order = ["pasted", "file"]


def import_page(
    request: HttpRequest,
    campaign: Campaign,
    kind: str,
    example: Sequence[Sequence[Any]],
    review: Callable[[Source, Context], HttpResponse | None],
    **context: Any,
) -> HttpResponse:
    """`review` fills in the preview, or saves and returns where to go."""
    if wants_file(request):
        return table_file(request, campaign, f"{kind}-template", example)
    form = PasteForm(request.POST, request.FILES) if request.method == "POST" else PasteForm()
    try:
        if form.is_valid():
            source = form.source()
            if done := review(source, context):
                return done
    except FileProblems as refusal:
        context["problems"] = refusal.problems[:100]
    except Refusal as refusal:
        show_refusal(form, refusal)
    if context.get("reviewing"):
        context["carried"] = carried(source)
    return render(
        request,
        f"encounters/{'organise' if kind == 'rulings' else 'setup'}/import_{kind}.html",
        {"form": form, **context},
    )


def assign_columns(request: HttpRequest, layout: Layout, context: Context) -> None:
    """Applies the columns that were chosen by hand, and offers them for choosing."""
    if "assigned" in request.POST:
        layout.header = max(layout.header, 0) if "has_header" in request.POST else -1
        names = {column.name for column in layout.columns}
        chosen = {at: request.POST.get(f"column-{at}", "") for at in range(len(layout.headers))}
        layout.assign({at: name for at, name in chosen.items() if name in names})
    samples = layout.top[layout.header + 1 : layout.header + 4]
    columns = [
        (
            at,
            header,
            [str(cells[at]) for _, cells in samples if at < len(cells) and cells[at]],
            layout.found.get(at, ""),
        )
        for at, header in enumerate(layout.headers[:MOST_COLUMNS])
    ]
    columns = [column for column in columns if column[1] or column[2]]
    context |= {
        "layout": layout,
        "columns": columns,
        "unsure": layout.header < 0 or not all(c[3] for c in columns),
    }
