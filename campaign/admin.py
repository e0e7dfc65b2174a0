from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.addresses import absolute
from campaign.models import (
    Campaign,
    Faction,
    Invitation,
    Master,
    Membership,
    Part,
    Player,
    Role,
    Token,
    Version,
)
from campaign.models.members import LAST_OWNER
from campaign.views.accounts import reset_path


class PartAdminForm(forms.ModelForm):
    def clean(self) -> dict[str, Any] | None:
        # The admin's transaction keeps the lock until it has saved, so what is checked here stays true.
        if campaign := self.campaign:
            Version.lock(campaign.pk)
        return super().clean()

    @property
    def campaign(self) -> Campaign | None:
        return self.instance.campaign if self.instance.pk else self.cleaned_data.get("campaign")


class PartAdmin(admin.ModelAdmin):
    """A part stays in its campaign, and refers only to that campaign's rows."""

    form: type[forms.ModelForm] = PartAdminForm
    list_filter: ClassVar[Any] = ["campaign"]
    list_select_related: ClassVar[Any] = ["campaign"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), *(["campaign"] if obj else [])]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change, **options)
        for field in form.base_fields.values():
            rows = getattr(field, "queryset", None)
            if rows is not None and rows.model is Campaign:
                vars(field)["label_from_instance"] = lambda campaign: f"{campaign} ({campaign.slug})"
            if rows is None or not issubclass(rows.model, Part):
                continue
            if obj:
                vars(field)["_queryset"] = rows.filter(campaign=obj.campaign)
            else:
                vars(field)["_queryset"] = rows.select_related("campaign").order_by("campaign", "pk")
                vars(field)["label_from_instance"] = lambda row: f"{row} ({row.campaign.slug})"
        return form

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        # One by one, since a bulk delete would skip `delete_model` and `Part.delete`.
        with transaction.atomic():
            for row in queryset:
                self.delete_model(request, row)


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "visibility", "created", "closed_on"]
    list_filter = ["visibility", "created", "closed_on"]
    search_fields = ["name", "slug"]
    # Switching it on also stocks it, which the campaign's own page does.
    readonly_fields = ["kit"]
    prepopulated_fields = {"slug": ["name"]}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Entries cannot be deleted one by one, which would stop Django deleting their campaign."""
        lacking = set() if request.user.is_superuser else {"whole campaign"}
        whole = [f"{campaign}, with all its Masters, territories and games" for campaign in objs]
        return whole, {"campaigns": len(whole)}, lacking, []


@admin.register(Faction)
class FactionAdmin(PartAdmin):
    list_display = ["name", "colour", "campaign"]
    search_fields = ["name"]


@admin.register(Master)
class MasterAdmin(PartAdmin):
    list_display = ["name", "faction", "retired_on", "campaign"]
    list_filter = ["campaign", "faction__name"]
    list_select_related = ["campaign", "faction"]
    search_fields = ["name", "aliases", "titles"]


@admin.register(Player)
class PlayerAdmin(PartAdmin):
    list_display = ["name", "campaign"]
    search_fields = ["name", "aliases"]


@admin.register(Membership)
class MembershipAdmin(PartAdmin):
    list_display = ["user", "role", "campaign"]
    list_filter = ["campaign", "role"]
    list_select_related = ["campaign", "user"]
    search_fields = ["user__username"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, lacking, protected + last_owners(objs)


def last_owners(leaving: Any) -> list[str]:
    owners = Membership.objects.filter(role=Role.OWNER).exclude(pk__in=[member.pk for member in leaving])
    return [
        f"{m}. {LAST_OWNER}"
        for m in leaving
        if m.role == Role.OWNER and not owners.filter(campaign=m.campaign_id).exists()
    ]


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin):
    actions = ["reset_link"]

    @admin.action(description="Make a password-reset link", permissions=["reset"])
    def reset_link(self, request: HttpRequest, users: QuerySet) -> None:
        for user in users:
            self.message_user(
                request,
                f"Send this to {user}. It works once, for three days: {absolute(request, reset_path(user))}",
            )

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_superuser)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, lacking, protected + last_owners(Membership.objects.filter(user__in=objs))


@admin.register(Invitation, Token)
class SecretAdmin(admin.ModelAdmin):
    """They are made on the campaign's own pages, where the secret can be shown. Deleting one revokes it."""

    list_display = ["__str__", "created", "campaign"]
    list_filter = ["campaign"]
    search_fields = ["campaign__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
