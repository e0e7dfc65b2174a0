"""Loading an archive or a backup, as services. Perform them outside any campaign, since they make their own."""

from typing import IO

from django.contrib.auth.models import User

from campaign import limits
from campaign.refusal import counted
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.archive.read import CheckedArchive, checked_archive, restore
from encounters.presenters.honours import keep_figures


def store_archive(
    writer: Writer, archive: CheckedArchive, slug: str | None, owner_id: int | None = None
) -> Outcome:
    (campaign,), warnings = archive.store(slug)
    keep_figures(campaign)
    if owner_id:
        campaign.adopt(User.objects.get(pk=owner_id))
    address = campaign.get_absolute_url()
    return Outcome(
        done=[f"Imported {campaign} at {address}"], warnings=warnings, pk=campaign.pk, address=address
    )


def import_campaign(
    writer: Writer,
    name: str,
    file: IO[bytes],
    slug: str | None,
    owner_id: int | None = None,
    most_bytes: int = limits.ARCHIVE_BYTES,
) -> Outcome:
    """As `store_archive`, but it also reads the file under the lock. `most_bytes` limits its unzipped size."""
    with checked_archive(name, file, most_bytes) as archive:
        return store_archive(writer, archive, slug, owner_id)


def restore_site(writer: Writer, name: str, file: IO[bytes]) -> Outcome:
    campaigns, warnings = restore(name, file)
    for campaign in campaigns:
        keep_figures(campaign)
    return Outcome(done=[f"Restored {counted(len(campaigns), 'campaign')}."], warnings=warnings)
