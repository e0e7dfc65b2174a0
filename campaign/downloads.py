"""Handing a table to the browser as a file, without letting visitors' downloads take over the server."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import cast

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.tabular import write
from campaign.tabular.write_xlsx import write_xlsx

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CSV = "text/csv; charset=utf-8"
# A larger file is made on disk, and sent from there.
MOST_BYTES_IN_MEMORY = 8 * 1024**2
# A table with more rows than this is long.
SHORT_ROWS = 2_500
RETRY_SECONDS = 5

# Of visitors' long tables, each process makes one and lets one wait. Its other threads stay free for pages.
_places = threading.BoundedSemaphore(2)
_turn = threading.Lock()


def wants_file(request: HttpRequest) -> bool:
    return request.GET.get("export") in ("csv", "xlsx")


def table_file(request: HttpRequest, campaign: Campaign, name: str, rows: write.Rows) -> HttpResponse:
    """The rows as a download, in the format that the request's `export` asks for."""
    is_xlsx = request.GET.get("export") == "xlsx"
    extension, content_type = ("xlsx", XLSX) if is_xlsx else ("csv", CSV)
    write_rows = write_xlsx if is_xlsx else write.write_csv
    with ExitStack() as stack:
        file = stack.enter_context(SpooledTemporaryFile(MOST_BYTES_IN_MEMORY))
        try:
            with ExitStack() as turn:
                write_rows(_in_turn(rows, turn) if _is_a_visitor(request) else rows, file)
        except Refusal as refusal:
            return _try_again(request, refusal)
        size = file.tell()
        file.seek(0)
        if size <= MOST_BYTES_IN_MEMORY:
            response = HttpResponse(file.read(), content_type)
        else:
            # To a view, which only returns it, this is like any response. It closes the file once that is sent.
            response = cast(HttpResponse, FileResponse(file, content_type=content_type))
            stack.pop_all()
    filename = f"{campaign.slug}-{name}.{extension}"
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=filename))
    return response


def _is_a_visitor(request: HttpRequest) -> bool:
    """False for a member, and for a script's own request, which has passed no guard."""
    return hasattr(request, "access") and request.access.role is None


def _in_turn(rows: write.Rows, turn: ExitStack) -> Iterator[Sequence[object]]:
    """The rows. If they prove long, the rest wait for the turn, which is held until `turn` is closed."""
    for index, row in enumerate(rows):
        if index == SHORT_ROWS:
            if not _places.acquire(blocking=False):
                raise Refusal("limit", "Other long downloads are being made. Try again in a few seconds.")
            turn.callback(_places.release)
            turn.enter_context(_turn)
        yield row


def _try_again(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {
        "title": "That download must wait",
        "message": refusal.message,
        "links": [("Try again", request.get_full_path())],
    }
    response = render(request, "notice.html", context, status=429)
    response["Retry-After"] = RETRY_SECONDS
    return response
