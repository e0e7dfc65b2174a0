"""Emptying the outbox. Each campaign's posts go in order, and one server at a time takes them."""

import datetime as dt
import logging
import threading
from itertools import takewhile

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils import timezone

from encounters.discord import webhook_api
from encounters.ledger.cast import Cast
from encounters.models import LogLine, Post, Webhook
from encounters.presenters import paints
from encounters.presenters.moment import Moment
from encounters.presenters.news import stories
from territories.maps.picture import embedded
from territories.maps.png import as_png

# Longer than any one delivery. If its server dies, the post is free again after this.
LEASE = dt.timedelta(minutes=3)
# Corrections are held until none has come for this long, and are then told as one.
LULL = dt.timedelta(seconds=60)
GIVE_UP = dt.timedelta(days=3)
MOST_IN_A_SUMMARY = 200
PAUSE_SECONDS = 2


def deliver_until(stopped: threading.Event) -> None:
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
    """Returns how many messages were sent."""
    sent = 0
    due = Webhook.objects.filter(not_before__lte=timezone.now(), posts__isnull=False).exclude(address="")
    for pk in set(due.values_list("pk", flat=True)):
        while _deliver_next(pk):
            sent += 1
    return sent


def _deliver_next(pk: int) -> bool:
    now = timezone.now()
    if not _next_posts(pk) or not Webhook.objects.filter(pk=pk, not_before__lte=now).update(
        not_before=now + LEASE
    ):
        return False
    # Read again: another server may have sent them between the look and the claim.
    webhook, posts = Webhook.objects.select_related("campaign").get(pk=pk), _next_posts(pk)
    answer = (
        webhook_api.send(webhook.address, *_message(Cast(webhook.campaign), posts))
        if posts
        else webhook_api.Answer("wait")
    )

    now = timezone.now()
    failures = webhook.failures + 1 if answer.outcome == "retry" else 0
    pause = min(5 * 2 ** min(failures, 10), 3600) if failures else answer.wait
    changes: dict = {"failures": failures, "not_before": now + dt.timedelta(seconds=pause)}
    changes |= {"last_failure": answer.cause, "failed_at": now} if answer.cause else {}
    changes |= {"delivered_at": now} if answer.outcome == "sent" else {}
    changes |= {"address": ""} if answer.outcome == "gone" else {}
    same_address = Webhook.objects.filter(pk=pk, address=webhook.address)
    given_up = answer.outcome == "refused" or (failures and now - posts[-1].created > GIVE_UP)
    with transaction.atomic():
        # An answer about an address that the owner has since replaced says nothing about the new one.
        if same_address.update(**changes) and answer.outcome == "gone":
            webhook.posts.all().delete()
        elif answer.outcome == "sent" or given_up:
            webhook.posts.filter(pk__in=[post.pk for post in posts]).delete()
    return answer.outcome == "sent"


def _next_posts(pk: int) -> list[Post]:
    waiting = list(Post.objects.filter(webhook=pk).select_related("line")[:MOST_IN_A_SUMMARY])
    run = list(takewhile(lambda post: post.line and post.line.action == LogLine.Action.CORRECTED, waiting))
    if run and run == waiting and timezone.now() - run[-1].created < LULL:
        return []
    return run or waiting[:1]


def _message(cast: Cast, posts: list[Post]) -> tuple[str, bytes]:
    campaign = cast.campaign
    told = stories(cast, [post.line for post in posts if post.line])
    lines = [f"**{webhook_api.plain(campaign.name)}**"]
    lines += [webhook_api.plain(f"{story.title.rstrip('.')}. {story.text}") for story in told] or [
        "This is a test. Results will be posted here."
    ]
    link = f"\n{settings.PUBLIC_URL}{campaign.get_absolute_url()}" if settings.PUBLIC_URL else ""
    painted = paints.paint_map(Moment(cast))
    picture = as_png(painted, embedded(campaign, painted.plan)) if painted.paints else b""
    return webhook_api.shortened("\n".join(lines), webhook_api.MOST_CHARACTERS - len(link)) + link, picture
