"""Creating a campaign, changing its settings and deleting it."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import IntegrityError

from campaign.models import Campaign
from campaign.reader_links import published_address
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer, lock
from campaign.services.rows import Edit, apply


def create_campaign(writer: Writer, values: Mapping[str, object], owner_id: int | None = None) -> Outcome:
    campaign = new_campaign(values, owner_id)
    return Outcome(pk=campaign.pk, address=campaign.get_absolute_url())


def new_campaign(values: Mapping[str, object], owner_id: int | None) -> Campaign:
    """Stores an empty campaign, for a service to fill or hand back."""
    campaign = Campaign()
    _save(campaign, Edit(values))
    if owner_id:
        campaign.adopt(User.objects.get(pk=owner_id))
    return campaign


def change_settings(writer: Writer, edit: Edit) -> Outcome:
    campaign, writer.affects_play = writer.campaign, True
    was_published_at = published_address(campaign)
    _save(campaign, edit)
    done = ["Saved."]
    if was_published_at and campaign.visibility == Campaign.Visibility.MEMBERS:
        done.append(
            f"Anyone can still read what was published at {was_published_at} until it is deleted from that host."
        )
    return Outcome(done=done, pk=campaign.pk, address=campaign.get_absolute_url())


def delete_campaign(writer: Writer, campaign_id: int) -> Outcome:
    """Perform it outside any campaign, since none is left for anything to follow in."""
    campaign = lock(campaign_id)
    campaign.delete()
    return Outcome(done=[f"Deleted {campaign}."])


def _save(campaign: Campaign, edit: Edit) -> None:
    slug = edit.values.get("slug")
    taken = Refusal("slug-taken", f"There is already a campaign {slug}. Choose another slug.", "slug")
    if slug and Campaign.objects.filter(slug=slug).exclude(pk=campaign.pk).exists():
        raise taken
    apply(edit, campaign)
    try:
        campaign.save()
    except IntegrityError:
        # Two campaigns share no lock, so only the database can keep both from taking one address.
        raise taken from None
