"""Speaking to a Discord webhook: its addresses, its limits and its answers."""

import json
import logging
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from django.conf import settings

from campaign.refusal import Refusal

if TYPE_CHECKING:
    import httpx

# A webhook's address is one of Discord's own hosts, and then this path.
PATH = r"/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{1,25}/[A-Za-z0-9_-]{1,150}(?:\?thread_id=[0-9]{1,25})?"
OWN = r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
MOST_CHARACTERS = 2000
MOST_BYTES = 8 * 1024**2
# How long to wait for an answer.
SECONDS = 15.0
LONGEST_WAIT = 24 * 3600
# Discord's flag for a message whose links get no preview.
SUPPRESS_EMBEDS = 4

# At INFO these would log each request's address, which is the secret.
for _name in ("httpx", "httpcore"):
    logging.getLogger(_name).setLevel(logging.WARNING)


class Answer(NamedTuple):
    """What came of trying to send a message.

    The outcome is `sent`, `wait` (rate-limited), `retry` (it may work later), `refused` (this message never
    will) or `gone` (no message to this address will).
    """

    outcome: Literal["sent", "wait", "retry", "refused", "gone"]
    # What went wrong, in words for the organiser.
    cause: str = ""
    # Seconds to leave before the next message.
    wait: float = 0


def check_address(address: str) -> None:
    """Refuses any address but a Discord webhook's, so that the server cannot be made to call another host."""
    hosts = f"(?:{OWN}|{re.escape(settings.MOCK_DISCORD)})" if settings.MOCK_DISCORD else OWN
    if not re.fullmatch(hosts + PATH, address):
        message = "That is not a Discord webhook address. It starts with https://discord.com/api/webhooks/"
        raise Refusal("unreadable", message, "address")


def plain(text: str) -> str:
    """Text that Discord shows as it is: no markdown, link, emoji code or mention."""
    return re.sub(r"([\\*_~`|>#\-\[\]()<:@])", r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def shortened(text: str, most: int) -> str:
    """The text, cut with an ellipsis if it is longer than `most`. Discord counts length in UTF-16 units."""
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * most:
        return text
    # The cut may fall within a character, or just after a backslash that escaped one.
    return encoded[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def send(address: str, content: str, picture: bytes) -> Answer:
    """Posts a message, with the picture attached unless it is empty or too large."""
    import httpx

    try:
        check_address(address)
    except Refusal:
        return Answer("gone", "The stored address is not one of Discord's.")
    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    files: dict[str, tuple[str | None, str | bytes, str]] = {
        "payload_json": (None, json.dumps(payload), "application/json")
    }
    if 0 < len(picture) <= MOST_BYTES:
        files["files[0]"] = ("map.png", picture, "image/png")
    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = httpx.URL(address).copy_add_param("wait", "true")
    try:
        with httpx.stream(
            "POST", url, files=files, timeout=SECONDS, follow_redirects=False, trust_env=url.scheme == "https"
        ) as response:
            status, headers = response.status_code, response.headers
            body = next(response.iter_bytes(), b"") if status == 429 else b""
    except httpx.HTTPError as error:
        # The error's own message is not used, as it may hold the secret address.
        cause = (
            "did not answer in time" if isinstance(error, httpx.TimeoutException) else "could not be reached"
        )
        return Answer("retry", f"Discord {cause}.")
    return _answer_for(status, headers, body)


def _answer_for(status: int, headers: "httpx.Headers", body: bytes) -> Answer:
    if status == 429:
        asked = re.search(rb'"retry_after": ?([0-9.]+)', body)
        return Answer("wait", wait=_seconds(asked[1].decode() if asked else headers.get("Retry-After", "")))
    if status < 300:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer("sent", wait=_seconds(headers.get("X-RateLimit-Reset-After", "")) if spent else 0)
    if status in (401, 403, 404, 410):
        return Answer(
            "gone", f"Discord says that the webhook is gone ({status}). Make a new one, and paste it here."
        )
    return Answer("retry" if status >= 500 else "refused", f"Discord answered {status}.")


def _seconds(text: str) -> float:
    """A wait that Discord asked for, or a short one if it cannot be read."""
    return min(float(text), LONGEST_WAIT) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text) else 5
