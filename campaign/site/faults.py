"""Telling people plainly when the fault is the machine's, or the request's, and keeping secrets out of the log."""

import logging
import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaign.outage import cause_of

SECRETS = re.compile(
    r"(/(?:welcome|join|sheet|reset/[^/\s]+|webhooks/[0-9]+)/)[^/\s]+|(://[^:/\s]+:)[^@\s]+(?=@)"
)


class Faults:
    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> Any:
        # PostgreSQL cannot even be asked about a NUL. Forms name it by their field; Django admin does not.
        if "\x00" in request.path or (
            request.path.startswith("/admin/") and "%00" in request.META.get("QUERY_STRING", "")
        ):
            raise BadRequest("A NUL character is in the address")
        for carried in (request.META, request.COOKIES):
            for name in [
                name for name, value in carried.items() if isinstance(value, str) and "\x00" in value
            ]:
                carried[name] = carried[name].replace("\x00", "\ufffd")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        cause = cause_of(error)
        logging.getLogger(__name__).error("%s (%s)", cause, error)
        message = (
            f"{cause} Everything that was confirmed before is safe. Try again once that is "
            "mended; sending the same form twice does no harm."
        )
        if request.path.startswith("/api/"):
            return JsonResponse({"code": "unavailable", "message": message, "field": ""}, status=503)
        # Without the request: the masthead would ask the database who is signed in.
        page = render_to_string(
            "notice.html", {"title": "The site cannot do that just now", "message": message}
        )
        return HttpResponse(page, status=503)


class WithoutSecrets(logging.Formatter):
    """Some addresses are keys, and a traceback can hold a database's password."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(lambda found: f"{found[1] or found[2]}…", super().format(record))
