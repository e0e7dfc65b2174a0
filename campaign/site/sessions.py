"""Sessions that a GET never writes."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest


class SessionStore(db.SessionStore):
    """A session whose row outlasts its ending. The class's name is part of what signs its data, and must stay."""

    def delete(self, session_key: str | None = None) -> None:
        """Leaves the row to expire."""


class Sessions(SessionMiddleware):
    """Django's session middleware, but for one write.

    After a password is changed, Django deletes each older session on its next request, which would then wait for
    the lock. Such a row can sign nobody in, so a request that only looks just drops the cookie.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.method in ("GET", "HEAD"):
            request.session = SessionStore(request.session.session_key)
