"""Compressing answers, where that is worth its cost."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

ALREADY_COMPRESSED = ("image/png", "image/jpeg")


class GZipExceptPictures(GZipMiddleware):
    """Compressing a PNG again saves a hundredth of it, and makes another copy for each request."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") in ALREADY_COMPRESSED:
            return response
        return super().process_response(request, response)
