"""Rows that the ledger writes for itself. The admin shows them, and changes none."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from encounters.models import (
    Change,
    DroppedReport,
    FinalFigures,
    Holding,
    Lapse,
    LogLine,
    Proclamation,
    Revision,
    StartingRules,
    Subtotal,
    Tally,
    WaitingGame,
)
from encounters.rules.values import HouseRules


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def show(model: type[Model], columns: list[str], search: list[str], campaign: str = "campaign") -> None:
    """Registers a read-only list. `campaign` is the look-up from a row to its campaign."""
    related = [name for name in columns if model._meta.get_field(name).is_relation]
    options = {"list_display": columns, "search_fields": search, "list_select_related": related}
    admin.site.register(model, ReadOnlyAdmin, list_filter=[campaign], **options)


show(Holding, ["territory", "holder", "salted", "campaign"], ["territory__name", "holder__name"])
show(
    Change, ["entry", "territory", "cause", "old_holder", "holder", "salted", "campaign"], ["territory__name"]
)
show(Proclamation, ["id", "notice", "campaign"], ["notice__title"])
show(FinalFigures, ["campaign", "ledger"], ["campaign__name"])
show(Lapse, ["entry", "territory", "holder", "campaign"], ["territory__name"])
show(Tally, ["master", "played", "won", "drawn", "lost", "campaign"], ["master__name"])
show(Subtotal, ["master", "days", "period", "played", "won", "campaign"], ["master__name"])
show(LogLine, ["at", "author", "summary", "reason", "campaign"], ["summary", "reason", "author"])
show(Revision, ["entry", "log", "date"], ["log__reason"], "entry__campaign")
show(StartingRules, ["campaign", *HouseRules._fields], ["campaign__name"])
show(DroppedReport, ["at", "line", "discarded", "campaign"], ["line"])
show(WaitingGame, ["date", "a_master", "b_master", "campaign"], ["a_master__name", "b_master__name"])
