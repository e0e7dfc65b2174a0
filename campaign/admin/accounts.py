"""Accounts, memberships, invitations and tokens."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.account_links import reset_path
from campaign.addresses import absolute
from campaign.admin.base import DeleteOnlyAdmin, PartAdmin, ServiceAdmin
from campaign.models import Invitation, Membership, Role, Token
from campaign.models.members import LAST_OWNER
from campaign.services import members
from campaign.services.bulk_deletion import remove_members
from campaign.services.outcome import Outcome
from campaign.services.perform import Service


def last_owners(leaving: Iterable[Membership]) -> list[str]:
    """A line for each of these whose going would leave a campaign without an owner."""
    staying = Membership.objects.filter(role=Role.OWNER).exclude(pk__in=[member.pk for member in leaving])
    still_owned = set(staying.values_list("campaign", flat=True))
    return [
        f"{member}. {LAST_OWNER}"
        for member in leaving
        if member.role == Role.OWNER and member.campaign_id not in still_owned
    ]


@admin.register(Membership)
class MembershipAdmin(PartAdmin):
    list_display = ["user", "role", "campaign"]
    list_filter = ["campaign", "role"]
    list_select_related = ["campaign", "user"]
    search_fields = ["user__username"]

    def deletion(self, row: Membership) -> Service[Outcome]:
        return partial(members.remove_member, membership_id=row.pk)

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(remove_members, pks=pks)

    def why_not_delete(self, rows: Sequence[Membership]) -> list[str]:
        return last_owners(rows)


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin):
    actions = ["reset_link"]
    delete_confirmation_template = ServiceAdmin.delete_confirmation_template
    delete_selected_confirmation_template = ServiceAdmin.delete_selected_confirmation_template

    @admin.action(description="Make a password-reset link", permissions=["reset"])
    def reset_link(self, request: HttpRequest, users: QuerySet[User]) -> TemplateResponse:
        """It stores nothing, so it can be asked for again."""
        context = {
            **self.admin_site.each_context(request),
            "title": "Password-reset links",
            "links": {user: absolute(request, reset_path(user)) for user in users},
        }
        return TemplateResponse(request, "admin/reset_links.html", context)

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_superuser)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        leaving = Membership.objects.filter(user__in=objs).select_related("user", "campaign")
        return deleted, counts, lacking, protected + last_owners(leaving)


@admin.register(Invitation, Token)
class SecretAdmin(DeleteOnlyAdmin):
    """Deleting one revokes it."""

    list_display = ["__str__", "created", "campaign"]
    list_filter = ["campaign"]
    search_fields = ["campaign__name"]
