"""Telling people plainly when the fault is the machine's, or the request's, and keeping secrets out of the log."""

import logging
import re
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.database import damage
from campaign.outage import DAMAGED, DATABASE_ERRORS, cause_of, is_outage

# The secret part of a link, or the password in a database's address. The group is what comes before it.
SECRETS = re.compile(
    r"(/(?:welcome|join|sheet|reset/[^/\s]+|webhooks/[0-9]+)/)[^/\s]+|(://[^:/\s]+:)[^@\s]+(?=@)"
)
# A damaged site still takes these forms, so that its admin can try to save what it holds.
RESCUE_ROUTES = ("login", "admin:login", "logout", "backup")


class Faults:
    """Middleware that keeps NUL characters from the database, and answers 503 when the database fails."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _has_nul_in_address(request):
            raise BadRequest("A NUL character is in the address")
        for values in (request.META, request.COOKIES):
            for name, value in list(values.items()):
                if isinstance(value, str) and "\x00" in value:
                    values[name] = value.replace("\x00", "\ufffd")
        # What was stored now would be acknowledged, and then lost when a backup is restored.
        if (
            request.method not in ("GET", "HEAD", "OPTIONS")
            and damage.is_known()
            and not _is_a_rescue(request)
        ):
            return _damaged(request)
        response = self.get_response(request)
        # An error in other middleware, or in an error page, does not reach `process_exception`.
        if response.status_code == 500 and (damaged := damage.behind(None)):
            logging.getLogger(__name__).error("%s", damaged)
            return _damaged(request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_ERRORS) and (damaged := damage.behind(error)):
            logging.getLogger(__name__).error("%s", damaged)
            return _damaged(request)
        if not is_outage(error):
            return None
        cause = cause_of(error)
        logging.getLogger(__name__).error("%s (%s)", cause, error)
        return _unavailable(
            request,
            f"{cause} Everything that was confirmed before is safe. Try again once that is "
            "mended; sending the same form twice does no harm.",
        )


def _is_a_rescue(request: HttpRequest) -> bool:
    return request.path in map(reverse, RESCUE_ROUTES)


def _damaged(request: HttpRequest) -> HttpResponse:
    return _unavailable(
        request,
        f"{DAMAGED} Nothing can be stored until it is restored from a backup, so keep a note of any result. "
        "Tell whoever runs the site: the verify command says what to do.",
    )


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "unavailable", "message": message, "field": ""}, status=503)
    # Render it without the request, or the masthead would ask the database who is signed in.
    page = render_to_string("notice.html", {"title": "The site cannot do that just now", "message": message})
    return HttpResponse(page, status=503)


def _has_nul_in_address(request: HttpRequest) -> bool:
    """PostgreSQL cannot be asked about a NUL. Forms refuse one in a query, but Django admin's search does not."""
    if "\x00" in request.path:
        return True
    return request.path.startswith("/admin/") and "%00" in request.META.get("QUERY_STRING", "")


class WithoutSecrets(logging.Formatter):
    """A log formatter that blanks out secrets: some links are keys, and a traceback can hold a password."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(lambda found: f"{found[1] or found[2]}…", super().format(record))
