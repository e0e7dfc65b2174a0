"""Where things are on the site."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaign.published import PublishedRequest


@lru_cache(maxsize=8192)
def address(name: str, *args: str | int) -> str:
    """`reverse`, remembered: a page of results holds some hundreds of links."""
    return reverse(name, args=args)


def absolute(request: HttpRequest, path: str) -> str:
    """A path as a whole address, on the site's public one if that is set.

    For the published site it is the file's address, which is relative unless the site's own is known.
    """
    if isinstance(request, PublishedRequest):
        return request.locate(path)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
