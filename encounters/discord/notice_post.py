"""The message that gives a channel a notice."""

import re

from campaign.reader_links import link_to_post
from campaign.rich_text import to_plain
from encounters.discord.webhook_api import MOST_CHARACTERS, plain, shortened
from encounters.models import Notice

# Between angle brackets, Discord makes an address a link and fetches no preview of it.
WEB_ADDRESS = re.compile(r"(<https?://[^\s<>\\`|]+>)", re.IGNORECASE)
ADDRESS_CUT_SHORT = re.compile(r"(?<!\\)<[^\s>]*…$")


def notice_message(notice: Notice) -> str:
    """The notice as it stands when the message is sent, without its marks and as much of it as fits."""
    campaign = notice.campaign
    link = f"\n{link_to_post(campaign, notice.get_absolute_url())}".rstrip()
    lines = [
        f"**{plain(campaign.name)}**",
        f"**{plain(notice.title)}**",
        *map(_plain_but_for_links, to_plain(notice.text, with_addresses=True).splitlines()),
    ]
    words = shortened("\n".join(lines), MOST_CHARACTERS - len(link))
    return ADDRESS_CUT_SHORT.sub("…", words) + link


def _plain_but_for_links(line: str) -> str:
    pieces = [piece if WEB_ADDRESS.fullmatch(piece) else plain(piece) for piece in WEB_ADDRESS.split(line)]
    return " ".join(filter(None, pieces))
