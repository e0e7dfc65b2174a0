"""Giving a campaign a published address and a folder to keep current, and noting how republishing went."""

from django.utils import timezone

from campaign.digests import digest
from campaign.models import Campaign, KeptFolder, Version, Website
from campaign.models.websites import LONGEST_PATH, website_address
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer

ADDRESS_IS_KEPT = "The site admin keeps this website current, so only they can change its address."


def basis_of_settings(campaign: Campaign) -> str:
    """A digest of the address and the folder, to notice that someone has changed them since a form was opened."""
    kept = KeptFolder.objects.filter(campaign=campaign).values_list("path", "push").first()
    return digest(Website.address_of(campaign), kept)


def may_set_address(campaign: Campaign, by_site_admin: bool) -> bool:
    """For an organiser. Where a folder is kept current, its address is the site admin's to set."""
    return by_site_admin or not KeptFolder.objects.filter(campaign=campaign).exists()


def set_address(writer: Writer, address: str, by_site_admin: bool, basis: str = "") -> Outcome:
    """An empty address removes it."""
    campaign, address = writer.campaign, website_address(address)
    if not may_set_address(campaign, by_site_admin):
        raise Refusal("forbidden", ADDRESS_IS_KEPT)
    _check_basis(campaign, basis)
    _store_address(campaign, address)
    if not address:
        return Outcome(done=[f"{campaign} has no published address now."])
    if campaign.visibility == Campaign.Visibility.MEMBERS:
        return Outcome(
            done=[f"Its published address is {address} but no link uses that while it is for members only."]
        )
    return Outcome(done=[f"Share, QR codes and Discord posts now use {address}"])


def keep_folder(writer: Writer, path: str, address: str, push: bool, basis: str = "") -> Outcome:
    """Only the site admin may ask for this. `path` is a `Folder`'s, which each run checks again."""
    campaign, address = writer.campaign, website_address(address)
    if len(path) > LONGEST_PATH:
        raise Refusal("limit", f"The folder's whole path can be at most {LONGEST_PATH:,} characters.", "path")
    if other := KeptFolder.objects.filter(path=path).exclude(campaign=campaign).first():
        raise Refusal("another-site", f"{other.campaign} is published there. Choose another folder.", "path")
    _check_basis(campaign, basis)
    # What was noted of the last try says nothing of these settings.
    last = KeptFolder.objects.filter(campaign=campaign, path=path).first()
    KeptFolder(
        campaign=campaign, path=path, push=push, published_at=last.published_at if last else None
    ).save()
    _store_address(campaign, address)
    return Outcome(done=["The folder is saved."])


def stop_keeping_folder(writer: Writer) -> Outcome:
    KeptFolder.objects.filter(campaign=writer.campaign).delete()
    Version.touch(writer.campaign.pk)
    return Outcome(
        done=["The folder is no longer kept current. Its files and the published address are as they were."]
    )


def ask_to_republish(writer: Writer) -> Outcome:
    if not KeptFolder.objects.filter(campaign=writer.campaign).exists():
        raise Refusal(
            "not-found", "This campaign has no folder to keep current. The site admin can give it one."
        )
    if writer.campaign.visibility == Campaign.Visibility.MEMBERS:
        raise Refusal("members-only", "It is not published while the campaign is for members only.")
    # Like any change, so that it also counts when a run is under way.
    Version.touch(writer.campaign.pk)
    return Outcome(done=["It will be published again in a moment."])


def note_try(writer: Writer, path: str, push: bool, edition: str, failure: Refusal | None) -> Outcome:
    """`path` and `push` are the settings that were tried. If they have been changed since, nothing is noted."""
    row = KeptFolder.objects.filter(campaign=writer.campaign, path=path, push=push)
    if failure:
        row.update(
            tried=edition, failed_at=timezone.now(), failure_code=failure.code, failure=failure.message
        )
    else:
        row.update(tried=edition, published_at=timezone.now(), failed_at=None, failure_code="", failure="")
    return Outcome()


def _check_basis(campaign: Campaign, basis: str) -> None:
    if basis and basis != (current := basis_of_settings(campaign)):
        raise Conflict(
            "These settings have been changed since the form was opened, so nothing was stored. "
            "Save again to replace that change, or open the page afresh to see it.",
            current,
        )


def _store_address(campaign: Campaign, address: str) -> None:
    if address:
        Website(campaign=campaign, address=address).save()
    else:
        Website.objects.filter(campaign=campaign).delete()
    Version.touch(campaign.pk)
