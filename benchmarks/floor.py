"""The floor: a Django view, without middleware, that reads 60 rows and renders them as a table."""

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template import engines
from django.urls import path

if TYPE_CHECKING:
    from django.template.backends.base import _EngineTemplate

TABLE = (
    "<table>{% for row in rows %}<tr><td>{{ row.number }}</td><td>{{ row.name }}</td>"
    "<td>{{ row.buff }}</td></tr>{% endfor %}</table>"
)


@cache
def _template() -> "_EngineTemplate":
    return engines["django"].from_string(TABLE)


def view(request: HttpRequest) -> HttpResponse:
    from territories.models import Territory

    return HttpResponse(_template().render({"rows": Territory.objects.order_by("pk")[:60]}))


urlpatterns = [path("floor/", view)]


class Bare(WSGIHandler):
    """A WSGI application that serves this module's route, with no middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware = self._template_response_middleware = self._exception_middleware = []  # type: ignore[var-annotated]
        self._middleware_chain = self._get_response  # type: ignore[attr-defined]

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        request.urlconf = __name__  # type: ignore[attr-defined]
        return super().get_response(request)


def site_and_floor() -> WSGIApplication:
    """The site, with the floor beside it at /floor/, for measuring both under one server."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    from campaign.site.wsgi import application

    bare = Bare()

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen = bare if environ["PATH_INFO"] == "/floor/" else application
        return chosen(environ, start_response)

    return route
