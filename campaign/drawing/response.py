"""Answering a request with a picture, while leaving the server threads for its pages."""

import threading

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.drawing.pictures import NotYet, pictures
from campaign.drawing.process import Drawing, NotDrawn

# Each request that waits for a picture holds one of the server's threads. `serve` sets some aside for them.
MOST_WAITING = 6
# Less than the 30 seconds after which gunicorn kills a worker.
WAIT_SECONDS = 25
RETRY_SECONDS = 3

_places = threading.BoundedSemaphore(MOST_WAITING)


def png_response(request: HttpRequest, drawing: Drawing) -> HttpResponse:
    """The picture, or a 503 that says why there is none."""
    may_wait = _places.acquire(blocking=False)
    try:
        return HttpResponse(pictures.png(drawing, WAIT_SECONDS if may_wait else 0), "image/png")
    except NotYet as reason:
        response = _notice(
            request, "The picture is on its way", f"{reason} This page will fetch it by itself."
        )
        response["Retry-After"] = response["Refresh"] = str(RETRY_SECONDS)
        return response
    except NotDrawn as reason:
        advice = "Try again, and tell the site admin if it keeps happening."
        return _notice(request, "The picture could not be drawn", f"{reason} {advice}")
    finally:
        if may_wait:
            _places.release()


def _notice(request: HttpRequest, title: str, message: str) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "message": message}, status=503)
