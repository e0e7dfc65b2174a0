"""Speaking to a Discord webhook: its addresses, its limits and its answers."""

import json
import logging
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from django.conf import settings

from campaign.refusal import Refusal
from encounters.discord import errors

if TYPE_CHECKING:
    import httpx

# A webhook's address is one of Discord's own hosts, and then this path.
PATH = r"/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{1,25}/[A-Za-z0-9_-]{1,150}(?:\?thread_id=[0-9]{1,25})?"
OWN = r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
# Discord's own "Copy Webhook URL" names no version, and would get a deprecated one.
API = "/api/v10/"
# This program's version, as in pyproject.toml. Discord asks for it in the User-Agent.
VERSION = "1.0.0"
MOST_CHARACTERS = 2000
MOST_BYTES = 8 * 1024**2
MOST_BYTES_IN_AN_ERROR = 64 * 1024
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

    The outcome is `sent`, `wait` (rate-limited), `retry` (Discord is out of reach), `blocked` (no message will
    get through until something is mended), `refused` (this message never will) or `gone` (the address must
    not be used again).
    """

    outcome: Literal["sent", "wait", "retry", "blocked", "refused", "gone"]
    # What went wrong, in words for the organiser.
    cause: str = ""
    # Seconds to leave before the next message.
    wait: float = 0


class Reply(NamedTuple):
    """What Discord sent back. `error` is the JSON of a refusal, and is empty if there was none."""

    status: int
    headers: "httpx.Headers"
    error: dict[str, object]

    @property
    def code(self) -> int:
        code = self.error.get("code")
        return code if isinstance(code, int) and 0 < code < 10**9 else 0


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
        return Answer("gone", f"The stored address is not one of Discord's. {errors.NEW_WEBHOOK}")
    try:
        reply = _post(address, content, picture if len(picture) <= MOST_BYTES else b"")
        if picture and (reply.status == 413 or reply.code in errors.TOO_LARGE):
            reply = _post(address, content, b"")
    except httpx.HTTPError as error:
        # The error's own message is not used, as it may hold the secret address.
        cause = (
            "did not answer in time" if isinstance(error, httpx.TimeoutException) else "could not be reached"
        )
        return Answer("retry", f"Discord {cause}.")
    return _answer_for(reply)


def _post(address: str, content: str, picture: bytes) -> Reply:
    import httpx

    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    files: dict[str, tuple[str | None, str | bytes, str]] = {
        "payload_json": (None, json.dumps(payload), "application/json")
    }
    if picture:
        files["files[0]"] = ("map.png", picture, "image/png")
    versioned = re.sub(r"/api/(?:v[0-9]+/)?", API, address, count=1)
    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = httpx.URL(versioned).copy_add_param("wait", "true")
    # Discord may block a request whose User-Agent is not in this form. `httpx.URL` spells any host in ASCII.
    user_agent = f"DiscordBot ({httpx.URL(settings.PUBLIC_URL or 'http://localhost')}, {VERSION})"
    with httpx.stream(
        "POST",
        url,
        files=files,
        headers={"User-Agent": user_agent},
        timeout=SECONDS,
        follow_redirects=False,
        trust_env=url.scheme == "https",
    ) as response:
        body = next(response.iter_bytes(MOST_BYTES_IN_AN_ERROR), b"") if response.is_client_error else b""
        return Reply(response.status_code, response.headers, _json_object(body))


def _json_object(body: bytes) -> dict[str, object]:
    """Empty if the body is anything else, such as a page of Cloudflare's."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _answer_for(reply: Reply) -> Answer:
    status, headers = reply.status, reply.headers
    if status == 429:
        asked = reply.error.get("retry_after", headers.get("Retry-After", ""))
        return Answer("wait", wait=_seconds(str(asked)))
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After", "")) if is_spent else 0
    if status < 300:
        return Answer("sent", wait=wait)
    cause = errors.explained(status, reply.code)
    if status == 404:
        return Answer("gone", cause)
    if status >= 500:
        return Answer("retry", cause, wait)
    if reply.code in errors.ABOUT_THE_MESSAGE or (
        status in (400, 413) and reply.code not in errors.ABOUT_THE_CHANNEL
    ):
        return Answer("refused", cause, wait)
    # Discord counts requests with a bad token against the server, and asks that they stop.
    return Answer("blocked", cause, LONGEST_WAIT if status == 401 else wait)


def _seconds(text: str) -> float:
    """A wait that Discord asked for, or a short one if it cannot be read."""
    return min(float(text), LONGEST_WAIT) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text) else 5
