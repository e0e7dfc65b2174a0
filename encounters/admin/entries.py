"""Encounters and decrees. They are voided, never deleted."""

from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.admin.bulk_actions import change_entries
from encounters.admin.ledger_form import LedgerAdmin, LedgerForm
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.models import Decree, Encounter, Entry
from encounters.rules import values
from encounters.rules.report import Report, ReportedSide
from encounters.services import correct, decrees, record


class EntryForm(LedgerForm):
    def how_it_stands(self) -> str:
        return correct.how_it_stands(Cast(self.instance.campaign, for_showing=False), self.instance)


class EncounterForm(EntryForm):
    def service(self) -> Service[Outcome]:
        data = self.cleaned_data
        report = Report(self._side("a"), self._side("b"), data["soulstones"], data["conceded"], data["notes"])
        game = Dated(data["date"], report)
        if self.instance.pk:
            return partial(correct.amend_game, number=self.instance.number, game=game, terms=self.terms())
        return partial(record.record_game, game=game, terms=self.terms())

    def _side(self, letter: str) -> ReportedSide:
        data = self.cleaned_data
        stake = data[f"{letter}_stake"]
        return ReportedSide(
            data[f"{letter}_master"].pk,
            data[f"{letter}_player"].name,
            stake and stake.number,
            data[f"{letter}_vp"],
        )


class DecreeForm(EntryForm):
    def service(self) -> Service[Outcome]:
        date, notes, act, terms = (
            self.cleaned_data["date"],
            self.cleaned_data["notes"],
            self._act(),
            self.terms(),
        )
        if self.instance.pk:
            return partial(
                decrees.amend_decree,
                number=self.instance.number,
                date=date,
                act=act,
                notes=notes,
                terms=terms,
            )
        if isinstance(act, values.HouseRules):
            return partial(decrees.change_rules, date=date, rules=act, notes=notes, terms=terms)
        return partial(decrees.issue_decree, date=date, act=act, notes=notes, terms=terms)

    def _act(self) -> values.Decree | values.HouseRules:
        data = self.cleaned_data
        if not data["act"]:
            raise Refusal("unreadable", "Choose what the decree does.", "act")
        if data["act"] == Entry.Act.RULES:
            return values.HouseRules(**{name: data[name] for name in values.HouseRules._fields})
        if not data["territory"]:
            raise Refusal("unknown-territory", "Choose the territory.", "territory")
        master = data["master"] and data["master"].pk
        return values.Decree(values.Act(data["act"]), data["territory"].number, master, data["salted"])


class EntryAdmin(LedgerAdmin):
    kind: str
    actions = ["void_entries", "restore_entries"]
    list_filter = ["campaign", "void", "date"]
    ordering = ["campaign", "-position"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).filter(kind=self.kind)

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    @admin.action(description="Void the selected %(verbose_name_plural)s", permissions=["change"])
    def void_entries(self, request: HttpRequest, entries: QuerySet[Entry]) -> TemplateResponse | None:
        return change_entries(self, request, entries, correct.void_several)

    @admin.action(description="Restore the selected %(verbose_name_plural)s", permissions=["change"])
    def restore_entries(self, request: HttpRequest, entries: QuerySet[Entry]) -> TemplateResponse | None:
        return change_entries(self, request, entries, correct.restore_several)


@admin.register(Encounter)
class EncounterAdmin(EntryAdmin):
    kind = Entry.Kind.ENCOUNTER
    form = EncounterForm
    fields = [
        "campaign",
        ("date", "soulstones"),
        ("a_master", "a_player", "a_stake", "a_vp"),
        ("b_master", "b_player", "b_stake", "b_vp"),
        "conceded",
        "notes",
        "reason",
        "preview",
        ("seen", "basis"),
    ]
    list_display = ["number", "date", "a_master", "a_vp", "b_vp", "b_master", "void", "campaign"]
    list_select_related = ["campaign", "a_master", "b_master"]
    search_fields = [
        "=number",
        "notes",
        "a_master__name",
        "a_player__name",
        "a_stake__name",
        "b_master__name",
        "b_player__name",
        "b_stake__name",
    ]


@admin.register(Decree)
class DecreeAdmin(EntryAdmin):
    kind = Entry.Kind.DECREE
    form = DecreeForm
    fields = [
        "campaign",
        "date",
        "act",
        ("territory", "master", "salted"),
        values.HouseRules._fields,
        "notes",
        "reason",
        "preview",
        ("seen", "basis"),
    ]
    list_display = ["number", "date", "act", "territory", "master", "void", "campaign"]
    list_filter = [*EntryAdmin.list_filter, "act"]
    list_select_related = ["campaign", "territory", "master"]
    search_fields = ["=number", "notes", "territory__name", "master__name"]
