"""What crawlers are asked to leave alone."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

# These fetch a link that someone has posted, and its picture, to show a preview. They follow no links.
PREVIEWERS = (
    "Discordbot",
    "facebookexternalhit",
    "LinkedInBot",
    "Mastodon",
    "redditbot",
    "Slackbot",
    "Slackbot-LinkExpanding",
    "Slack-ImgProxy",
    "TelegramBot",
    "Twitterbot",
    "WhatsApp",
)
DOWNLOADS = ("/*?*export=", "/c/*/export/", "/c/*/map/timeline.json", "/api/")
PICTURES = ("/c/*.png", "/c/*.svg", "/c/*.jpg", "/c/*/poster/", "/c/*/print/")
# A link's preview picture is open to all, since no list could name every chat that fetches one.
CARDS = "/c/*/card.png"
# There is one of these for every game and every day.
THE_PAST = ("/*?*after=", "/*?*after_decree=", "/*?*as_of=")
# The story can be opened from any day, and its later pages only repeat the recaps and notices.
THE_STORY = ("/c/*/story/*/",)


def _group(agents: tuple[str, ...], paths: tuple[str, ...]) -> str:
    lines = [
        *(f"User-agent: {agent}" for agent in agents),
        f"Allow: {CARDS}",
        *(f"Disallow: {path}" for path in paths),
    ]
    return "\n".join(lines) + "\n"


@cache_control(max_age=24 * 3600)
def robots(request: HttpRequest) -> HttpResponse:
    """It names no campaign, since some are unlisted."""
    groups = [_group(PREVIEWERS, DOWNLOADS), _group(("*",), DOWNLOADS + PICTURES + THE_PAST + THE_STORY)]
    return HttpResponse("\n".join(groups), "text/plain; charset=utf-8")
