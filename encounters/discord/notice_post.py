"""The message that gives a channel a notice."""

from campaign.reader_links import link_to_post
from campaign.rich_text import to_plain
from encounters.discord.webhook_api import MOST_CHARACTERS, plain, shortened
from encounters.models import Notice


def notice_message(notice: Notice) -> str:
    """The notice as it stands when the message is sent, without its marks and as much of it as fits."""
    campaign = notice.campaign
    link = f"\n{link_to_post(campaign, notice.get_absolute_url())}".rstrip()
    lines = [
        f"**{plain(campaign.name)}**",
        f"**{plain(notice.title)}**",
        *map(plain, to_plain(notice.text).splitlines()),
    ]
    return shortened("\n".join(lines), MOST_CHARACTERS - len(link)) + link
