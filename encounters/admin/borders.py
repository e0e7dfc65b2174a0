"""Borders between territories."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from territories.models import Border
from territories.services.borders import set_border


class BorderForm(ServiceForm):
    are_neighbours = forms.BooleanField(
        required=False,
        initial=True,
        help_text="Untick it to remove the border. Either choice outlasts a new layout.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["are_neighbours"] = Border.objects.filter(pk=self.instance.pk).standing().exists()

    def service(self) -> Service[Outcome]:
        between = (self.instance.first.number, self.instance.second.number)
        return partial(set_border, between=between, is_border=self.cleaned_data["are_neighbours"])


@admin.register(Border)
class BorderAdmin(PartAdmin):
    """A border is removed, and never deleted: the map would only draw it again."""

    form = BorderForm
    fields = ["campaign", "first", "second", "are_neighbours"]
    list_display = ["first", "second", "standing", "drawn", "campaign"]
    list_filter = ["campaign", "drawn"]
    list_select_related = ["campaign", "first", "second"]
    ordering = ["campaign", "first__number", "second__number"]
    search_fields = ["=first__number", "=second__number", "first__name", "second__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Border]:
        stands = Exists(Border.objects.filter(pk=OuterRef("pk")).standing())
        return super().get_queryset(request).annotate(stands=stands)

    @admin.display(description="Are neighbours", boolean=True, ordering="stands")
    def standing(self, border: Border) -> bool:
        return border.stands  # type: ignore[attr-defined]

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), *(["first", "second"] if obj else [])]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
