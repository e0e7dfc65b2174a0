"""Emptying the outbox. Each campaign's posts go in order, and one server at a time takes them."""

import datetime as dt
import logging
import threading
from itertools import takewhile

from django.db import close_old_connections, transaction
from django.utils import timezone

from campaign.drawing.process import NotDrawn
from campaign.models import Version
from campaign.reader_links import link_to_post
from encounters.discord import webhook_api
from encounters.discord.night_post import night_message
from encounters.discord.notice_post import notice_message
from encounters.discord.webhook_api import Answer
from encounters.ledger.cast import Cast
from encounters.models import LogLine, Post, Webhook
from encounters.presenters import paints
from encounters.presenters.moment import Moment
from encounters.presenters.news import stories
from territories.maps.picture import embedded
from territories.maps.png import as_png

# How long a server's claim on a webhook lasts. It outlasts any delivery, and frees the webhook if the server dies.
LEASE = dt.timedelta(minutes=3)
# Corrections are held until none has come for this long, and are then told as one.
LULL = dt.timedelta(seconds=60)
# While Discord is out of reach, a post is dropped once it has waited this long.
GIVE_UP = dt.timedelta(days=3)
MOST_IN_A_SUMMARY = 200
PAUSE_SECONDS = 2


def deliver_until(stopped: threading.Event) -> None:
    """The delivery thread's loop."""
    while not stopped.is_set():
        try:
            close_old_connections()
            deliver_due()
        except Exception:
            # The database may be restarting. The posts are still there, and the thread must be too.
            logging.getLogger(__name__).exception("Posts could not be delivered")
            stopped.wait(15 * PAUSE_SECONDS)
        stopped.wait(PAUSE_SECONDS)


def deliver_due() -> int:
    """Sends every post that is due. Returns how many messages were sent."""
    sent = 0
    due = Webhook.objects.filter(not_before__lte=timezone.now(), posts__isnull=False).exclude(address="")
    for pk in set(due.values_list("pk", flat=True)):
        while _deliver_next(pk):
            sent += 1
    return sent


def _deliver_next(pk: int) -> bool:
    """Tries to send one webhook's next message. Returns whether it was sent."""
    if not _next_posts(pk) or not _claim(pk):
        return False
    webhook = Webhook.objects.select_related("campaign").get(pk=pk)
    # Read the posts again: another server may have sent them just before the claim.
    posts = _next_posts(pk)
    if posts:
        content, picture = _message(Cast(webhook.campaign), posts)
        answer = webhook_api.send(webhook.address, content, picture)
    else:
        answer = Answer("wait")
    _store_answer(webhook, posts, answer)
    return answer.outcome == "sent"


def _claim(pk: int) -> bool:
    """Takes the webhook for this server, unless another has it or it must still wait."""
    now = timezone.now()
    return bool(Webhook.objects.filter(pk=pk, not_before__lte=now).update(not_before=now + LEASE))


def _store_answer(webhook: Webhook, posts: list[Post], answer: Answer) -> None:
    """Notes how the delivery went, ends the claim, and deletes the posts that are done with."""
    is_too_old = answer.outcome == "retry" and timezone.now() - posts[-1].created > GIVE_UP
    is_dropped = answer.outcome == "refused" or is_too_old
    if is_dropped:
        answer = answer._replace(cause=f"{answer.cause} That post was left out.")
    with transaction.atomic():
        # To do shows trouble. The campaign is locked before the webhook, as every other writer does it.
        if answer.cause or webhook.is_in_trouble:
            Version.touch(webhook.pk)
        # An answer about an address that the owner has since replaced says nothing about the new one.
        unchanged = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
        has_same_address = unchanged.update(**_changes(webhook, answer))
        if answer.outcome == "sent" or (is_dropped and has_same_address):
            webhook.posts.filter(pk__in=[post.pk for post in posts]).delete()
        elif answer.outcome == "blocked":
            renew_posts(webhook)


def _changes(webhook: Webhook, answer: Answer) -> dict[str, object]:
    """The webhook's columns that this answer sets."""
    now, pause = timezone.now(), answer.wait
    changes: dict[str, object] = {}
    if answer.outcome in ("retry", "blocked"):
        failures = webhook.failures + 1
        # Each failure in a row doubles the pause, up to an hour.
        pause = max(pause, min(5 * 2 ** min(failures, 10), 3600))
        changes.update(failures=failures)
    elif answer.outcome != "wait":
        changes.update(failures=0)
    if answer.cause:
        changes.update(last_failure=answer.cause, failed_at=now)
    if answer.outcome == "sent":
        changes.update(delivered_at=now)
    if answer.outcome == "gone":
        changes.update(address="")
    return changes | {"not_before": now + dt.timedelta(seconds=pause)}


def renew_posts(webhook: Webhook) -> None:
    """Starts the posts' wait again, so that time spent held up by the address does not count towards `GIVE_UP`."""
    # Not from now, which would hold corrections for another lull.
    start = timezone.now() - LULL
    webhook.posts.filter(created__lt=start).update(created=start)


def end_pause(webhook: Webhook) -> None:
    """Has a failing webhook tried again soon. A short pause is left to run out, as it may be a server's claim."""
    now = timezone.now()
    Webhook.objects.filter(pk=webhook.pk, failures__gt=0, not_before__gt=now + LEASE).update(not_before=now)


def _next_posts(pk: int) -> list[Post]:
    """The posts for the next message: one alone, or a run of corrections. Empty while more may be coming."""
    posts = list(
        Post.objects.filter(webhook=pk).select_related("line", "night", "notice")[:MOST_IN_A_SUMMARY]
    )
    corrections = list(
        takewhile(lambda post: post.line and post.line.action == LogLine.Action.CORRECTED, posts)
    )
    if not corrections:
        return posts[:1]
    may_go_on = corrections == posts and timezone.now() - corrections[-1].created < LULL
    return [] if may_go_on else corrections


def _message(cast: Cast, posts: list[Post]) -> tuple[str, bytes]:
    """The text for these posts, and today's map as a PNG. A night or a notice is posted without it."""
    if night := posts[0].night:
        return night_message(cast, night), b""
    if notice := posts[0].notice:
        return notice_message(notice), b""
    campaign = cast.campaign
    lines = [f"**{webhook_api.plain(campaign.name)}**"]
    if told := stories(cast, [post.line for post in posts if post.line]):
        lines += [webhook_api.plain(f"{story.title.rstrip('.')}. {story.text}") for story in told]
    else:
        lines.append("This is a test. Results will be posted here.")
    link = f"\n{link_to_post(campaign, campaign.get_absolute_url())}".rstrip()
    painted = paints.paint_map(Moment(cast))
    try:
        picture = as_png(painted, embedded(campaign, painted.plan)) if painted.paints else b""
    except NotDrawn:
        picture = b""  # The news matters more than its picture.
    return webhook_api.shortened("\n".join(lines), webhook_api.MOST_CHARACTERS - len(link)) + link, picture
