"""Django's admin site, made to lead with what people edit, and to store each of its forms once."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse

from campaign import unsent
from campaign.refusal import Refusal
from campaign.requests import SiteRequest
from campaign.site import admin_index
from campaign.site.admin_index import Described

# The others are for accounts, and may hold a password.
CAMPAIGN_FORMS = ("/admin/campaign/", "/admin/territories/", "/admin/encounters/")
# Setting anyone's password gives the admin who does it a new session.
PASSWORD_FORMS = ("/password_change/", "/password/")


class AdminSite(admin.AdminSite):
    site_header = site_title = "Salted Earth admin"
    index_title = "What would you like to change?"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Described]:
        apps = super().get_app_list(request, app_label)
        return apps if app_label else admin_index.leading(apps)

    def index(self, request: HttpRequest, extra_context: dict[str, object] | None = None) -> TemplateResponse:
        folded = admin_index.folded(super().get_app_list(request))
        return super().index(request, {"folded": folded, **(extra_context or {})})

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def store_once(request: SiteRequest, *args: object, **options: object) -> HttpResponse:
            if request.method != "POST":
                return view(request, *args, **options)
            if request.sending and request.path.endswith(PASSWORD_FORMS):
                request.sending.outlive_the_session()
            try:
                with transaction.atomic():
                    response = view(request, *args, **options)
                    # The admin redirects once it has stored something, and shows its form again otherwise.
                    if request.sending and isinstance(response, HttpResponseRedirect):
                        request.sending.remember(_without_search(response.url))
            except Refusal as refusal:
                # From an action or a deletion, which have no form to show it on.
                list(messages.get_messages(request))  # Discards any word of a success that is now taken back.
                messages.error(request, f"Nothing was changed. {refusal.message}")
                return HttpResponseRedirect(request.get_full_path())
            return response

        guarded = super().admin_view(store_once, cacheable)

        @wraps(guarded)
        def keep_what_was_typed(request: SiteRequest, *args: object, **options: object) -> HttpResponse:
            is_a_campaigns_form = request.path.startswith(CAMPAIGN_FORMS)
            if is_a_campaigns_form and not request.user.is_authenticated and unsent.can_be_kept(request):
                return unsent.ask_to_sign_in_again(request)
            return guarded(request, *args, **options)

        return keep_what_was_typed


def _without_search(address: str) -> str:
    """What was typed into a list's search box may be the name of a player, who may later be anonymised."""
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    for name in ("q", "_changelist_filters"):
        query.pop(name, None)
    return parts._replace(query=query.urlencode()).geturl()
