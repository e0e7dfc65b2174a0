"""Bringing in Masters and territories, in the browser."""

import re
from collections.abc import Callable
from itertools import count, groupby, islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import names
from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.roster import built_in, table_of
from campaign.source import Source
from campaign.tabular import layout as tables
from campaign.tabular.layout import Layout
from encounters.importers import masters, territories
from encounters.ledger.book import Book, commit
from encounters.rules.lead_in import BULLET
from encounters.views.common.import_page import Context, assign_columns, import_page

MASTERS_EXAMPLE = (
    ("name", "faction", "aliases", "titles", "colour"),
    ("Lady Justice", "Guild", "Lady J; LJ", "Death Touched", "red"),
)
TERRITORIES_EXAMPLE = (
    ("number", "name", "district", "buff", "holder", "salted"),
    (1, "Guild Gaol", "Downtown", "You choose which table edge is yours", "Lady Justice", "no"),
)
LISTED = re.compile(r"(?:[-•*] )?(?:#?([0-9]{1,6})(?:[.):]| [-–]| ) ?)?(.*)", re.DOTALL)


def _review(
    request: HttpRequest,
    campaign: Campaign,
    layout: Layout,
    context: Context,
    act: Callable[[Book], list[str]],
    done: str,
) -> HttpResponse | None:
    context["reviewing"] = True
    assign_columns(request, layout, context)
    with commit(campaign, request.user) as book, book.trial() as trial:
        context["said"] = act(book)
        context["as_read"] = [
            [str(cell) for cell in row.cells.values() if cell] for row in islice(layout.rows(), 200)
        ]
        if "save" not in request.POST:
            return None
        trial.keep()
    messages.success(request, " ".join(context["said"]))
    return redirect(campaign.url(done))


def _tidied(layout: Layout) -> Layout:
    """A typed list of Masters, without its bullets, and with any faction that follows a name set apart."""
    if layout.cells is not None or (len(layout.top) > 1 and len(layout.top[0][1]) > 1):
        return layout
    factions = {
        names.key(name)
        for row in built_in("factions")
        for name in (row["name"], *names.split(row["aliases"]))
    }
    lines = [(number, text.strip()) for number, text in enumerate(layout.source.lines(), 1) if text.strip()]
    if len(lines) == 1:
        lines = [(1, text.strip()) for text in re.split(r"[,;\t]", lines[0][1]) if text.strip()]
    rows: list[Any] = []
    for number, text in lines:
        name = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
        split = re.fullmatch(r"(.{1,100}?)(?: [-–] |, | ?\()([^()]{1,40})\)?", name)
        rows.append(
            (number, list(split.groups()) if split and names.key(split[2]) in factions else [name, ""])
        )
    return Layout(layout.source, layout.columns, "", "", rows[:4], -1, cells=rows)


def _without_header(layout: Layout, *guesses: str) -> Layout:
    """A plain list has no header. Its columns are guessed, and the preview shows the guess."""
    if not layout.found:
        layout.header = -1
        layout.assign(dict(zip(range(len(layout.headers)), guesses, strict=False)))
    return layout


@organiser_required
def import_masters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    def review(source: Source, context: Context) -> HttpResponse | None:
        layout = tables.find(source, masters.COLUMNS)
        if not layout.found:
            layout = _without_header(_tidied(layout), "name", "faction")
        return _review(
            request, campaign, layout, context, lambda book: masters.import_masters(book, layout), "masters"
        )

    return import_page(request, campaign, "masters", MASTERS_EXAMPLE, review)


@organiser_required
def import_territories(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    def review(source: Source, context: Context) -> HttpResponse | None:
        layout = tables.find(source, territories.COLUMNS)
        numbered = str(layout.top[0][1][0]).lstrip("#").isdigit()
        _without_header(layout, *["number"] * numbered, "name", "district", "buff")
        return _review(
            request,
            campaign,
            layout,
            context,
            lambda book: territories.import_territories(book, _numbered(book, layout)),
            "land",
        )

    return import_page(request, campaign, "territories", TERRITORIES_EXAMPLE, review)


def _numbered(book: Book, layout: Layout) -> Layout:
    """A list with no column of numbers keeps any that lead its names. The rest are numbered on."""
    if "number" in layout.found.values() or "name" not in layout.found.values():
        return layout
    rows = [(row, LISTED.findall(str(row.cells["name"]))[0]) for row in layout.rows()]
    known = {names.key(land.name): number for number, land in book.cast.territories.items()}
    spare = count(
        max([0, *known.values(), *book.cast.territories, *(int(number or 0) for _, (number, _) in rows)]) + 1
    )
    columns = ["number", *layout.found.values()]
    lines: list[Any] = [(0, columns)]
    for row, (number, name) in rows:
        cells = {
            **row.cells,
            "name": name,
            "number": str(number or known.get(names.key(name)) or next(spare)),
        }
        lines.append((row.number, [cells[column] for column in columns]))
    return Layout(
        layout.source, layout.columns, layout.sheet, "", lines[:1], 0, dict(enumerate(columns)), lines
    )


def _add_built_in(
    request: HttpRequest, campaign: Campaign, kind: Any, act: Any, rows: list[dict[str, str]]
) -> None:
    try:
        with commit(campaign, request.user) as book:
            messages.success(request, act(book, tables.find(table_of(rows), kind.COLUMNS))[0])
    except Refusal as refusal:
        messages.error(request, refusal.message)


@organiser_required
def roster(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    have = set(campaign.masters.values_list("key", flat=True))
    rows = [
        row
        for row in built_in("masters")
        if not have & {names.key(n) for n in (row["name"], *names.split(row["aliases"]))}
    ]
    if request.method == "POST":
        if ticked := [row for row in rows if row["name"] in request.POST.getlist("master")]:
            _add_built_in(request, campaign, masters, masters.import_masters, ticked)
        return redirect(campaign.url("masters"))
    factions = [(faction, list(group)) for faction, group in groupby(rows, key=lambda row: row["faction"])]
    return render(request, "encounters/setup/roster.html", {"factions": factions})


@organiser_required
def ready_places(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    districts = [
        (name, list(group)) for name, group in groupby(built_in("places"), key=lambda row: row["district"])
    ]
    if request.method == "POST":
        have = dict(campaign.territories.values_list("number", "name"))
        ticked = request.POST.getlist("district")
        rows = [
            row
            for row in built_in("places")
            if row["district"] in ticked and row["name"] not in have.values()
        ]
        if rows := [
            row | {"number": str(number)} for number, row in enumerate(rows, max(have, default=0) + 1)
        ]:
            _add_built_in(request, campaign, territories, territories.import_territories, rows)
        return redirect(campaign.url("land"))
    # About three territories for each Master.
    suggested = max(2, round(campaign.masters.count() * 3 / 8))
    return render(request, "encounters/setup/places.html", {"districts": districts, "suggested": suggested})
