"""What several of these views share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# Signing in an account that has just been made must name one of the site's two backends.
BACKEND = "django.contrib.auth.backends.ModelBackend"
# Told to a second sending of a form that makes an account. Only the first was signed in.
ACCOUNT_MADE = (
    "Your account is ready. If you are asked to sign in, use the password that you have just chosen."
)


def dead_link(request: HttpRequest, message: str, status: int = 404) -> HttpResponse:
    return render(
        request, "notice.html", {"title": "This link no longer works", "message": message}, status=status
    )
