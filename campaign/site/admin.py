"""Django's admin site, made to store each of its forms once."""

from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect

from campaign.refusal import Refusal
from campaign.requests import SiteRequest


class AdminSite(admin.AdminSite):
    site_header = site_title = "Salted Earth admin"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def store_once(request: SiteRequest, *args: object, **options: object) -> HttpResponse:
            if request.method != "POST":
                return view(request, *args, **options)
            try:
                with transaction.atomic():
                    response = view(request, *args, **options)
                    # The admin redirects once it has stored something, and shows its form again otherwise.
                    if request.sending and isinstance(response, HttpResponseRedirect):
                        request.sending.remember(response.url)
            except Refusal as refusal:
                # From an action or a deletion, which have no form to show it on.
                list(messages.get_messages(request))  # Discards any word of a success that is now taken back.
                messages.error(request, f"Nothing was changed. {refusal.message}")
                return HttpResponseRedirect(request.get_full_path())
            return response

        return super().admin_view(store_once, cacheable)
