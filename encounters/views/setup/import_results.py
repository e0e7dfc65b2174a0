"""Bringing in results from a chat or a sheet, with a preview in which lines can be mended."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import limits, names
from campaign.access import organiser_required
from campaign.forms import DateField
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.source import Source
from campaign.text import clean_name
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.ledger import lapses
from encounters.ledger.book import Book, commit
from encounters.presenters.consequences import digest
from encounters.presenters.receipts import receipts
from encounters.views.common.import_page import Context, assign_columns, import_page

EXAMPLE = (
    (
        "date",
        "master_a",
        "player_a",
        "stake_a",
        "vp_a",
        "master_b",
        "player_b",
        "stake_b",
        "vp_b",
        "soulstones",
        "conceded",
        "notes",
    ),
    ("2021-03-17", "Ramos", "Jon M", 35, 3, "Von Schill", "Emrys", 9, 1, 25, "", ""),
)
SHOWN = 200


class ChoicesForm(forms.Form):
    order = forms.ChoiceField(
        label="1/2/2021 means",
        required=False,
        choices=[("", "Work it out"), ("day", "1 February"), ("month", "2 January")],
    )
    date = DateField(label="Date, where missing", required=False)
    soulstones = forms.IntegerField(
        label="Size, where missing", required=False, min_value=1, max_value=limits.SOULSTONES
    )
    allow_repeats = forms.BooleanField(label="Record repeats as rematches", required=False)

    def choices(self) -> Choices:
        self.is_valid()
        data, posted = self.cleaned_data, _numbered(self.data)
        mended = {line: text for line, text in posted["mend"].items() if text.strip()}
        chosen = (data.get("date"), data.get("soulstones"), data.get("order") or None, data["allow_repeats"])
        return Choices(*chosen, mended, set(posted["skip"]))


def _numbered(data: Any) -> dict[str, dict[int, str]]:
    """Fields like `mend-12`, by kind and number."""
    found: dict[str, dict[int, str]] = {"mend": {}, "skip": {}, "typed": {}, "alias": {}}
    for name, value in data.items():
        if field := re.fullmatch(r"(mend|skip|typed|alias)-([0-9]{1,6})", name):
            found[field[1]][int(field[2])] = value
    return found


@organiser_required
def import_results(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    def review(source: Source, context: Context) -> HttpResponse | None:
        layout, options = results.table_in(source), ChoicesForm(request.POST)
        choices = options.choices()
        context |= {
            "options": options,
            "choices": choices,
            "reviewing": bool(layout) or "carried" in request.POST,
        }
        if layout:
            assign_columns(request, layout, context)
        with commit(campaign, request.user) as book, book.trial() as trial:
            aliases = _remember_aliases(request, book)
            plan = results.plan(book, source, layout, choices)
            earlier = lapses.lapsed(book.cast)
            entries = results.carry_out(book, plan)
            told = receipts(book.cast, entries[:SHOWN])
            chains = lapses.chains(book.cast, earlier)
            seen = digest(
                [(e.entry.date, e.text()) for e in told], len(entries), [str(chain) for chain in chains]
            )
            if (
                "save" in request.POST
                and request.POST.get("seen") == seen
                and not plan.problems
                and options.is_valid()
            ):
                trial.keep()
                messages.success(
                    request,
                    f"Recorded {counted(len(entries), 'game')}. An import can be undone from the log.",
                )
                return redirect(campaign.url("overview"))
            unknown = [p.refusal.typed for p in plan.problems if isinstance(p.refusal, names.UnknownMaster)]
            context |= {
                "reviewing": True,
                "plan": plan,
                "seen": seen,
                "chains": chains,
                "faulty": [found for found in plan.reading.found if found.problem][:SHOWN],
                "games": [
                    (found, each, choices.mended.get(found.line))
                    for (found, _), each in zip(plan.new, told, strict=False)
                ],
                "aliases": list((dict.fromkeys(unknown[:50], "") | aliases).items()),
                "masters": book.cast.masters.values(),
            }
        return None

    return import_page(request, campaign, "results", EXAMPLE, review)


def _remember_aliases(request: HttpRequest, book: Book) -> dict[str, str]:
    """Gives each unknown name to the Master chosen for it. Returns those choices."""
    posted = _numbered(request.POST)
    masters = {str(master.number): master for master in book.cast.masters.values()}
    chosen = {}
    for index, typed in posted["typed"].items():
        if master := masters.get(posted["alias"].get(index, "")):
            chosen[typed] = str(master.number)
            master.aliases = "; ".join(
                dict.fromkeys([*names.split(master.aliases), clean_name(typed).replace(";", " ")])
            )
            master.save()
    book.cast.forget()
    return chosen
