"""Keeping the messages for the next page in a cookie, and never in the session.

Django moves what does not fit into the session. The next page would then write that, and so wait for the lock.
"""

from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http.response import HttpResponseBase
from django.utils.safestring import SafeData
from django.utils.text import Truncator

LONGEST_MESSAGE = 1000
CUT_SHORT = "There was more to tell than fits here. The campaign's log has every change."


class BriefCookieStorage(CookieStorage):
    # Browsers take 4,096 bytes, name and attributes included.
    max_cookie_size = 3500

    def add(self, level: int, message: str, extra_tags: str | None = "") -> None:
        brief = Truncator(message).chars(LONGEST_MESSAGE, html=isinstance(message, SafeData))
        super().add(level, message if brief == message else brief, extra_tags)

    def _store(self, messages: list[Message], response: HttpResponseBase, *args: object) -> list[Message]:
        """The first messages say what was done, so it is the last that give way."""
        if left_out := super()._store(messages, response, remove_oldest=False):  # type: ignore[misc]
            kept = messages[: max(len(messages) - len(left_out) - 1, 1)]
            super()._store([*kept, Message(kept[-1].level, CUT_SHORT)], response, remove_oldest=False)  # type: ignore[misc]
        return []
