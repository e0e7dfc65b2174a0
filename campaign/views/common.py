"""What several of these views share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# Signing in an account that has just been made must name one of the site's two backends.
BACKEND = "django.contrib.auth.backends.ModelBackend"


def dead_link(request: HttpRequest, message: str, status: int = 404) -> HttpResponse:
    return render(
        request, "notice.html", {"title": "This link no longer works", "message": message}, status=status
    )
