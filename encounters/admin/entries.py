"""Encounters and decrees. They are voided, never deleted."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.admin.through_ledger import LedgerAdmin, LedgerForm
from encounters.ledger import correct, decrees, record
from encounters.ledger.book import Book, commit
from encounters.models import Decree, Encounter, Entry
from encounters.presenters import consequences
from encounters.presenters.consequences import Snapshot, digest
from encounters.rules import values
from encounters.rules.report import Report, ReportedSide

SIDE_COLUMNS = ("master", "player", "stake", "vp")


class EncounterForm(LedgerForm):
    def write(self, book: Book) -> Entry:
        data = self.cleaned_data
        a, b = (
            ReportedSide(master.pk, player.name, stake.number if stake else None, vp)
            for master, player, stake, vp in (
                [data[f"{s}_{column}"] for column in SIDE_COLUMNS] for s in values.SIDES
            )
        )
        game = record.Dated(data["date"], Report(a, b, data["soulstones"], data["conceded"], data["notes"]))
        if not self.instance.pk:
            return record.record(book, game)
        entry = book.campaign.entries.get(pk=self.instance.pk)
        correct.amend(book, entry, game, data["reason"])
        return entry


class DecreeForm(LedgerForm):
    def write(self, book: Book) -> Entry:
        data = self.cleaned_data
        event: Any = values.HouseRules(*(data[name] for name in values.HouseRules._fields))
        if not data["act"]:
            raise Refusal("unreadable", "Choose what the decree does.", "act")
        if data["act"] != Entry.Act.RULES:
            if not data["territory"]:
                raise Refusal("unknown-territory", "Choose the territory.", "territory")
            master = data["master"] and data["master"].pk
            event = values.Decree(values.Act(data["act"]), data["territory"].number, master, data["salted"])
        if not self.instance.pk:
            return decrees.issue(book, data["date"], [event], data["notes"])[0]
        entry = book.campaign.entries.get(pk=self.instance.pk)
        decrees.amend(book, entry, data["date"], event, data["notes"], data["reason"])
        return entry


class EntryAdmin(LedgerAdmin):
    kind: str
    actions = ["void_entries", "restore_entries"]
    list_filter = ["campaign", "void", "date"]
    ordering = ["campaign", "-position"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(kind=self.kind)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Void the selected %(verbose_name_plural)s", permissions=["change"])
    def void_entries(self, request: HttpRequest, entries: QuerySet) -> TemplateResponse | None:
        return self._each(request, entries.filter(void=False).order_by("-position"), correct.void)

    @admin.action(description="Restore the selected %(verbose_name_plural)s", permissions=["change"])
    def restore_entries(self, request: HttpRequest, entries: QuerySet) -> TemplateResponse | None:
        return self._each(request, entries.filter(void=True).order_by("position"), correct.restore)

    def _each(
        self, request: HttpRequest, entries: QuerySet, act: Callable[[Book, Entry, str], None]
    ) -> TemplateResponse | None:
        """All of them or none. It asks first where a later stake would lapse."""
        lines, lapsing = [], False
        try:
            with transaction.atomic():
                for campaign in Campaign.objects.filter(pk__in=entries.values("campaign")).order_by("pk"):
                    with commit(campaign, request.user) as book:
                        before = Snapshot.of(book.cast)
                        for entry in entries.filter(campaign=campaign):
                            act(book, entry, request.POST.get("reason") or "In the admin")
                        found = consequences.since(book.cast, before)
                    lines += [f"{line.summary}." for line in book.lines] + found.lines()
                    lapsing |= bool(found.lapses)
                if lapsing and request.POST.get("seen") != digest(lines):
                    transaction.set_rollback(True)
                    context: dict[str, Any] = {
                        "title": "Later stakes would lapse",
                        "lines": lines,
                        "seen": digest(lines),
                    }
                    context["posted"] = [
                        (name, value)
                        for name in ("action", "select_across", "_selected_action")
                        for value in request.POST.getlist(name)
                    ]
                else:
                    self.message_user(request, " ".join(lines) or "There was nothing to change.")
                    return None
        except Refusal as refusal:
            self.message_user(request, f"Nothing was changed. {refusal.message}", messages.ERROR)
            return None
        return TemplateResponse(
            request, "admin/confirm_lapses.html", self.admin_site.each_context(request) | context
        )


@admin.register(Encounter)
class EncounterAdmin(EntryAdmin):
    kind = Entry.Kind.ENCOUNTER
    form = EncounterForm
    fields = [
        "campaign",
        ("date", "soulstones"),
        *(tuple(f"{side}_{column}" for column in SIDE_COLUMNS) for side in values.SIDES),
        *("conceded", "notes", "reason", "preview", ("seen", "basis")),
    ]
    list_display = ["number", "date", "a_master", "a_vp", "b_vp", "b_master", "void", "campaign"]
    list_select_related = ["campaign", "a_master", "b_master"]
    search_fields = ["=number", "notes", *(f"{s}_{c}__name" for s in values.SIDES for c in SIDE_COLUMNS[:3])]


@admin.register(Decree)
class DecreeAdmin(EntryAdmin):
    kind = Entry.Kind.DECREE
    form = DecreeForm
    fields = [
        *("campaign", "date", "act", ("territory", "master", "salted"), values.HouseRules._fields),
        *("notes", "reason", "preview", ("seen", "basis")),
    ]
    list_display = ["number", "date", "act", "territory", "master", "void", "campaign"]
    list_filter = [*EntryAdmin.list_filter, "act"]
    list_select_related = ["campaign", "territory", "master"]
    search_fields = ["=number", "notes", "territory__name", "master__name"]
