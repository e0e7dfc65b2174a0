"""Setting, testing and removing a campaign's Discord webhook."""

from django.utils import timezone

from campaign.models import Version
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.discord.deliver import end_pause, renew_posts
from encounters.discord.webhook_api import check_address
from encounters.models import Webhook


def set_webhook(writer: Writer, address: str) -> Outcome:
    """The last address's failures are forgotten, and posts that are waiting go to the new one."""
    check_address(address)
    fresh = {"failures": 0, "last_failure": "", "failed_at": None, "not_before": timezone.now()}
    webhook, _ = Webhook.objects.update_or_create(
        campaign=writer.campaign, defaults={"address": address, **fresh}
    )
    renew_posts(webhook)
    Version.touch(writer.campaign.pk)
    return Outcome()


def send_test(writer: Writer) -> Outcome:
    webhook = Webhook.objects.filter(campaign=writer.campaign).exclude(address="").first()
    if webhook is None:
        raise Refusal("not-found", "There is no webhook to test. Paste its address first.")
    webhook.posts.get_or_create(line=None, night=None, notice=None)
    end_pause(webhook)
    Version.touch(writer.campaign.pk)
    return Outcome(done=["A test is on its way. Reload this page to see how it went."])


def remove_webhook(writer: Writer) -> Outcome:
    Webhook.objects.filter(campaign=writer.campaign).delete()
    Version.touch(writer.campaign.pk)
    return Outcome(done=["The webhook is removed."])
