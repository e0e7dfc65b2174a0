"""An admin whose saves and deletions are services.

The admin wraps a save in one transaction, and cannot show an error once its form is valid. So the campaign is
locked before the row is loaded, the form tries the service and takes it back, and only then is it saved.
"""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.forms import RowForm, show_refusal
from campaign.models import Campaign, Named, Part
from campaign.refusal import Refusal
from campaign.services import rows
from campaign.services.bulk_deletion import delete_rows
from campaign.services.outcome import Outcome
from campaign.services.perform import Attempt, Service, lock, perform


def campaign_of(row: models.Model) -> Campaign:
    return row if isinstance(row, Campaign) else row.campaign  # type: ignore[attr-defined]


class ServiceForm(RowForm):
    @property
    def campaign(self) -> Campaign | None:
        return campaign_of(self.instance) if self.instance.pk else self.cleaned_data.get("campaign")

    def service(self) -> Service[Outcome]:
        return partial(rows.save_row, model=type(self.instance), edit=self.edit())

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound or self.errors:
            return
        try:
            if campaign := self.campaign:
                # Locked out here, because a lock taken inside the trial would be given up with it.
                lock(campaign.pk)
            self.review(perform(self.service(), campaign, "", dry_run=True))
        except Refusal as refusal:
            show_refusal(self, refusal)

    def review(self, trial: Attempt) -> None:
        """Looks at what saving would do. Adding an error to the form stops it."""


class ServiceAdmin(admin.ModelAdmin):
    form: type[forms.ModelForm] = ServiceForm
    delete_confirmation_template = "admin/delete_one.html"
    delete_selected_confirmation_template = "admin/delete_several.html"

    def deletion(self, row: Any) -> Service[Outcome]:
        return partial(rows.delete_row, model=self.model, pk=row.pk)

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        """For rows of one campaign. An admin that has its own `deletion` needs its own one of these too."""
        return partial(delete_rows, model=self.model, pks=pks)

    def why_not_delete(self, rows: Sequence[Any]) -> list[str]:
        """What the deletion's service would refuse, a sentence each. It must only read."""
        return []

    def what_deleting_does(self, rows: Sequence[Any]) -> list[str]:
        """A sentence each. With none, the page lists every row that goes, as Django does."""
        return []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Django would refuse for want of a permission wherever a derived row goes too, since nobody has that."""
        rows = list(objs)
        if obstacles := self.why_not_delete(rows):
            return [], {}, set(), obstacles
        if effects := self.what_deleting_does(rows):
            return effects, {}, set(), []
        return super().get_deleted_objects(objs, request)

    def tell(self, request: HttpRequest, outcome: Outcome) -> None:
        """Says what Django's own message about a save leaves out."""
        for sentence in outcome.cautions:
            self.message_user(request, sentence, messages.WARNING)
        for sentence in outcome.follow_ups:
            self.message_user(request, sentence)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> models.Model | None:
        row = super().get_object(request, object_id, from_field)
        if row is None or request.method != "POST":
            return row
        lock(campaign_of(row).pk)
        return super().get_object(request, object_id, from_field)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> models.Model:
        outcome = perform(form.service(), form.campaign, request.user).outcome
        self.tell(request, outcome)
        return self.model._default_manager.get(pk=form.instance.pk or outcome.pk)

    def save_model(
        self, request: HttpRequest, obj: models.Model, form: forms.ModelForm, change: bool
    ) -> None:
        """`save_form` has stored it."""

    def save_related(
        self, request: HttpRequest, form: forms.ModelForm, formsets: object, change: bool
    ) -> None:
        """There is nothing related to save."""

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.tell(request, perform(self.deletion(obj), campaign_of(obj), request.user).outcome)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        """One service for each campaign, since a plain bulk delete would skip the lock and all that must follow."""
        keys = defaultdict(list)
        for campaign_id, pk in queryset.values_list("campaign", "pk"):
            keys[campaign_id].append(pk)
        # In one order, so that two such deletions cannot each hold a campaign that the other waits for.
        for campaign in Campaign.objects.filter(pk__in=keys).order_by("pk"):
            self.tell(request, perform(self.bulk_deletion(keys[campaign.pk]), campaign, request.user).outcome)


class DeleteOnlyAdmin(ServiceAdmin):
    """For rows that are made on the campaign's own pages. Here they can be seen and deleted."""

    form = forms.ModelForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class PartAdmin(ServiceAdmin):
    """A part stays in its campaign, and refers only to that campaign's rows."""

    list_filter: ClassVar[Any] = ["campaign"]
    list_select_related: ClassVar[Any] = ["campaign"]

    def get_readonly_fields(self, request: HttpRequest, obj: models.Model | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), *(["campaign"] if obj else [])]

    def get_form(
        self, request: HttpRequest, obj: models.Model | None = None, change: bool = False, **options: Any
    ) -> type[forms.ModelForm]:
        form = super().get_form(request, obj, change, **options)
        for name, field in list(form.base_fields.items()):
            if isinstance(field, forms.ModelChoiceField):
                # A copy, because every request shares a field that the form's class declares.
                form.base_fields[name] = deepcopy(field)
                _narrow(form.base_fields[name], campaign_of(obj) if obj else None)
        return form


class RelatedNameFilter(admin.AllValuesFieldListFilter):
    """For a path such as `district__name`. Django would head it "By name"."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.title = str(self.field.model._meta.verbose_name)


@admin.display(description="Name", ordering="key")
def sorted_name(row: Named) -> str:
    """A list's column of names, which sorts them whatever their case and accents."""
    return row.name


def _narrow(field: Any, campaign: Campaign | None) -> None:
    """Offers one campaign's rows. Where the campaign is still to be chosen, each row says which it is in."""
    choices = field.queryset
    if choices.model is Campaign:
        field.label_from_instance = lambda each: f"{each} ({each.slug})"
    elif issubclass(choices.model, Part) and campaign:
        field.queryset = choices.filter(campaign=campaign)
    elif issubclass(choices.model, Part):
        field.queryset = choices.select_related("campaign").order_by("campaign", "pk")
        field.label_from_instance = lambda row: f"{row} ({row.campaign.slug})"
