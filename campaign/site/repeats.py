"""Answering a form that has already been stored, by sending it where its first sending went."""

from collections.abc import Callable

from django.contrib import messages
from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase

from campaign.idempotency import AlreadySent, Sending
from campaign.models import IdempotencyKey
from campaign.requests import SiteRequest


class RepeatedForms:
    """It answers before the CSRF check, which a form that signed its sender in would fail the second time."""

    def __init__(self, get_response: Callable[[SiteRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: SiteRequest) -> HttpResponseBase:
        request.shows_a_key = False
        request.sending = sending = Sending.of(request)
        if sending and (earlier := _earlier(sending)):
            return _repeat(request, earlier)
        response = self.get_response(request)
        # After a double tap, the first sending can be stored while the second is in its view. The second then
        # fails in some way: its row is gone, or its name is taken. That failure is not worth telling.
        if sending and not sending.is_stored and (earlier := _earlier(sending)):
            # Reading the messages discards them.
            list(messages.get_messages(request))
            return _repeat(request, earlier)
        return response

    def process_exception(self, request: SiteRequest, error: Exception) -> HttpResponse | None:
        # `__call__` finds the earlier sending, and replaces this answer.
        return HttpResponse(status=409) if isinstance(error, AlreadySent) else None


def _earlier(sending: Sending) -> IdempotencyKey | None:
    try:
        return sending.earlier()
    except (DatabaseError, InterfaceError):
        return None  # The view meets the same fault, and it is told from there.


def _repeat(request: SiteRequest, earlier: IdempotencyKey) -> HttpResponse:
    if earlier.notice:
        messages.info(request, earlier.notice)
    return HttpResponseRedirect(earlier.address)
