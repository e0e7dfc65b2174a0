"""Encounters and decrees. They are voided, never deleted."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.utils.html import format_html

from campaign.forms import ProseField
from campaign.models import Master
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.admin.bulk_actions import change_entries
from encounters.admin.ledger_form import LedgerAdmin, LedgerForm
from encounters.forms.house_rules import settings_left_out, with_every_setting
from encounters.ledger.cast import Cast
from encounters.ledger.decrees import DecreeAct
from encounters.ledger.proclaimed import called, issued_with
from encounters.ledger.record import Dated
from encounters.models import Decree, Encounter, Entry, Notice
from encounters.presenters.entry_words import decree_sentence
from encounters.rules import values
from encounters.rules.report import Report, ReportedSide, printed
from encounters.services import correct, decrees, record
from encounters.services.proclamations import Draft, amend_proclamation, proclaim
from territories.models import Territory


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
    notes = ProseField(
        label="Reason", widget=forms.Textarea({"rows": 2}), help_text="Players see it in the history."
    )
    reason = ProseField(
        label="Why it is being amended", required=False, help_text="Kept in the campaign's log."
    )

    notice = forms.ModelChoiceField(
        Notice.objects.all(), required=False, help_text="The notice that tells its story."
    )

    class Meta:
        labels = {"act": "Decree", "salted": "It opens salted"}
        help_texts = {"master": "Who receives the territory, or who retires."}

    def __init__(self, data: QueryDict | None = None, *args: Any, **options: Any) -> None:
        self.left_out = [] if data is None else settings_left_out(data)
        if data is not None:
            entry = options.get("instance")
            data = with_every_setting(data, entry.house_rules() if entry else values.USUAL_RULES)
        super().__init__(data, *args, **options)
        if self.instance.proclamation:
            self.initial["notice"] = self.instance.proclamation.notice_id
        if "territory" in self.fields and len(whole := issued_with(self.instance)) > 1:
            note = f"{called(whole).capitalize()} are one act. Any change but this one is made to them all."
            self.fields["territory"].help_text = note

    @property
    def always_asks(self) -> bool:
        """What a retirement does with the land is chosen in a part of the form that starts folded."""
        return self.cleaned_data["act"] == Entry.Act.RETIRE

    def service(self) -> Service[Outcome]:
        date, notes = self.cleaned_data["date"], self.cleaned_data["notes"]
        act, terms = self._act(), self.terms()
        notice = self.cleaned_data["notice"]
        if isinstance(act, values.Decree):
            draft = Draft(
                act.act, date, notes, self._land(), (), act.master, act.salted, notice and notice.number
            )
            if self.instance.pk:
                return partial(amend_proclamation, number=self.instance.number, draft=draft, terms=terms)
            return partial(proclaim, draft=draft, terms=terms)
        if notice:
            raise Refusal(
                "unreadable", "Only a decree about territories belongs to a notice. Clear this.", "notice"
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
            settings = {name: value for name, value in act._asdict().items() if name not in self.left_out}
            return partial(decrees.change_settings, date=date, settings=settings, notes=notes, terms=terms)
        return partial(decrees.issue_decree, date=date, act=act, notes=notes, terms=terms)

    def _land(self) -> list[int]:
        """The chosen territory's number, and those of the rest of its act."""
        others = Territory.objects.filter(
            pk__in=[
                decree.territory_id for decree in issued_with(self.instance) if decree.pk != self.instance.pk
            ]
        )
        return [self.cleaned_data["territory"].number, *others.values_list("number", flat=True)]

    def _act(self) -> DecreeAct:
        data = self.cleaned_data
        if not data["act"]:
            raise Refusal("unreadable", "Choose what the decree does.", "act")
        for field, act in (
            ("heir", Entry.Act.RETIRE),
            ("keeps_land", Entry.Act.RETIRE),
            ("salted", Entry.Act.OPEN),
        ):
            if data[field] and data["act"] != act:
                raise Refusal(
                    "unreadable", f'This is only for "{act.label}". Clear it, or choose that.', field
                )
        if data["territory"] and data["act"] in Entry.SWEEPING_ACTS:
            raise Refusal("unreadable", "That decree names no territory. Clear this.", "territory")
        if data["act"] == Entry.Act.RULES:
            return values.HouseRules(**{name: data[name] for name in values.HouseRules._fields})
        master = data["master"] and data["master"].pk
        if data["act"] == Entry.Act.RETIRE:
            return values.Retirement(master, data["heir"] and data["heir"].pk, data["keeps_land"])
        if not data["territory"]:
            raise Refusal("unknown-territory", "Choose the territory.", "territory")
        return values.Decree(values.Act(data["act"]), data["territory"].number, master, data["salted"])


class EntryAdmin(LedgerAdmin):
    kind: str
    actions = ["void_entries", "restore_entries"]
    list_filter = ["campaign", "void", "date"]
    list_display = ["number", "date", "reads", "campaign"]
    list_display_links = ["number", "reads"]
    ordering = ["campaign", "-position"]

    def in_words(self, entry: Entry) -> str:
        raise NotImplementedError

    @admin.display(description="What happened")
    def reads(self, entry: Entry) -> str:
        words = self.in_words(entry)
        return format_html("<s>{}</s> <b>(void)</b>", words) if entry.void else words

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).filter(kind=self.kind)

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    @admin.action(description="Void the selected %(verbose_name_plural)s", permissions=["change"])
    def void_entries(self, request: HttpRequest, entries: QuerySet[Entry]) -> TemplateResponse | None:
        return change_entries(self, request, entries, correct.void_several, "Void them")

    @admin.action(description="Restore the selected %(verbose_name_plural)s", permissions=["change"])
    def restore_entries(self, request: HttpRequest, entries: QuerySet[Entry]) -> TemplateResponse | None:
        return change_entries(self, request, entries, correct.restore_several, "Restore them")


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
        ("seen", "basis"),
    ]
    list_select_related = ["campaign", "a_master", "a_player", "a_stake", "b_master", "b_player", "b_stake"]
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

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        """Only a game of a Master who has separate crews needs its campaign's cast to be printed."""
        crews = Master.objects.filter(Q(crew_of=OuterRef("a_master")) | Q(crew_of=OuterRef("b_master")))
        return super().get_queryset(request).annotate(has_shared_name=Exists(crews))

    def in_words(self, entry: Entry) -> str:
        if entry.has_shared_name:  # type: ignore[attr-defined]
            return Cast(entry.campaign, for_showing=False).line(entry)
        names, sides = {}, []
        for master, player, stake, vp in (
            (entry.a_master, entry.a_player, entry.a_stake, entry.a.vp),
            (entry.b_master, entry.b_player, entry.b_stake, entry.b.vp),
        ):
            assert master and player, "The database holds no game without them."
            names[master.pk] = master.name
            sides.append(ReportedSide(master.pk, player.name, stake.number if stake else None, vp))
        a, b = sides
        return printed(Report(a, b, entry.soulstones or 0, entry.conceded), names)


@admin.register(Decree)
class DecreeAdmin(EntryAdmin):
    kind = Entry.Kind.DECREE
    form = DecreeForm
    list_filter = [*EntryAdmin.list_filter, "act"]
    list_select_related = ["campaign", "territory", "master", "heir"]
    search_fields = ["=number", "notes", "territory__name", "master__name"]

    def get_fieldsets(self, request: HttpRequest, obj: Entry | None = None) -> Any:
        """What only one kind of decree needs is folded away, unless this is one of that kind."""

        def only_for(act: str, *fields: str) -> dict[str, object]:
            return {"fields": fields, "classes": [] if obj and obj.act == act else ["collapse"]}

        amending = ["reason"] if obj else []
        shared = [
            "campaign",
            "date",
            "act",
            ("territory", "master"),
            "notes",
            "notice",
            *amending,
            ("seen", "basis"),
        ]
        return [
            (None, {"fields": shared}),
            ("For a territory that opens", only_for(Entry.Act.OPEN, "salted")),
            ("For a retirement", only_for(Entry.Act.RETIRE, "heir", "keeps_land")),
            ("For a change of house rules", only_for(Entry.Act.RULES, *values.HouseRules._fields)),
        ]

    def in_words(self, entry: Entry) -> str:
        return str(decree_sentence(entry, entry.territory, entry.master, entry.heir))
