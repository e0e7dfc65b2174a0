"""Loading an archive or a backup, as services. Perform them outside any campaign, since they make their own."""

from typing import IO

from django.contrib.auth.models import User

from campaign import limits
from campaign.refusal import counted
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.archive.read import read_archive, read_backup


def import_campaign(
    writer: Writer,
    name: str,
    file: IO[bytes],
    slug: str | None,
    owner_id: int | None = None,
    most_bytes: int = limits.ARCHIVE_BYTES,
) -> Outcome:
    """`most_bytes` limits the archive's size once it is unzipped."""
    campaign = read_archive(name, file, slug, most_bytes)
    if owner_id:
        campaign.adopt(User.objects.get(pk=owner_id))
    address = campaign.get_absolute_url()
    return Outcome(done=[f"Imported {campaign} at {address}"], pk=campaign.pk, address=address)


def restore_site(writer: Writer, name: str, file: IO[bytes]) -> Outcome:
    return Outcome(done=[f"Restored {counted(len(read_backup(name, file)), 'campaign')}."])
