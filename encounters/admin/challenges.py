"""Challenges. They are sent and answered on the campaign's own pages; here they are seen, withdrawn and deleted."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.admin.base import DeleteOnlyAdmin
from campaign.refusal import Refusal
from campaign.services.perform import perform
from encounters.models import Challenge
from encounters.presenters.challenges import shown
from encounters.presenters.moment import Moment
from encounters.services.challenges import Actor, withdraw_challenge


@admin.register(Challenge)
class ChallengeAdmin(DeleteOnlyAdmin):
    list_display = ["number", "__str__", "a_player", "b_player", "state", "entry", "expires_on", "campaign"]
    list_display_links = ["number", "__str__"]
    list_filter = ["campaign", "state"]
    list_select_related = ["campaign", "a_master", "b_master", "a_player", "b_player", "entry"]
    ordering = ["-sent"]
    search_fields = ["a_master__name", "b_master__name", "a_player__name", "b_player__name"]
    exclude = ["seen_up_to"]
    readonly_fields = ["where_it_stands"]
    actions = ["withdraw"]

    @admin.display(description="Where it stands")
    def where_it_stands(self, challenge: Challenge) -> str:
        (found,) = shown(Moment.today(challenge.campaign), Challenge.objects.filter(pk=challenge.pk))
        return found.summary

    @admin.action(description="Withdraw selected challenges", permissions=["delete"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> None:
        for challenge in queryset:
            service = partial(withdraw_challenge, number=challenge.number, actor=Actor(is_organiser=True))
            try:
                outcome = perform(service, challenge.campaign, request.user).outcome
            except Refusal as refusal:
                self.message_user(request, f"{challenge}: {refusal.message}", messages.ERROR)
            else:
                self.message_user(request, f"{challenge}: {' '.join(outcome.sentences())}")

    def what_deleting_does(self, rows: Sequence[Challenge]) -> list[str]:
        return [
            f"Challenge {row.number}, {row}, goes. Its table and its game, if it has them, stay."
            for row in rows
        ]
