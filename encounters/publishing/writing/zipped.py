"""A campaign's website as one zip, with the same files as a published folder."""

import stat
import zipfile
from collections.abc import Callable, Iterable, Sequence
from typing import IO

from django.utils import timezone

from campaign.models import Campaign, Website
from encounters.publishing.contents.site import SiteFile, open_site
from encounters.publishing.writing import inventory
from encounters.publishing.writing.inventory import Inventory, Written


def write_zip(
    campaign: Campaign, out: IO[bytes], progress: Callable[[Sequence[SiteFile]], Iterable[SiteFile]] = iter
) -> None:
    """It holds one page in memory at a time. With the list inside, `publish` can later update the unzipped folder."""
    listed, made = Inventory.empty(campaign), timezone.now().astimezone(campaign.zone)

    def add(path: str, content: bytes) -> None:
        member = zipfile.ZipInfo(path, made.timetuple()[:6])
        # Left to itself it unzips as private, which a web server cannot read.
        member.external_attr = (stat.S_IFREG | 0o644) << 16
        archive.writestr(member, content, zipfile.ZIP_DEFLATED)

    with (
        open_site(campaign.pk, url=Website.address_of(campaign)) as files,
        zipfile.ZipFile(out, "w") as archive,
    ):
        for file in files:
            if file.begin:
                file.begin()
        for file in progress(files):
            content = file.render()
            add(file.path, content)
            listed.files[file.path] = Written(
                (inventory.checksum(content),), inventory.sealed(file.fingerprint)
            )
        add(inventory.NAME, listed.as_bytes())
