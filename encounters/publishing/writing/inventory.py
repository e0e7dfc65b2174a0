"""The list of the files that publishing has written, which is kept in the website's own folder.

It goes to the host with them, so it holds only the slug, their paths and digests. Anyone who can change the folder
can change it, so nothing in it is believed that could lead outside.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from campaign.digests import digest
from campaign.models import Campaign

NAME = ".salted-earth.json"
FORMAT = 1
MOST_BYTES = 64 * 1024**2
# One step of a path, which means the same on Windows: there a colon, a backslash, a short name like GIT~1 and a
# last dot or space all lead somewhere else.
STEP = re.compile(r'(?!\.git|\.salted-earth)[^\\/:*?"<>|~]{1,200}(?<![. ])', re.IGNORECASE)


class Written(NamedTuple):
    """What is known of one file."""

    # The `checksum` of its content. While a run is replacing it, that of the earlier content comes after.
    checksums: tuple[str, ...]
    # Its `sealed` fingerprint, or empty.
    fingerprint: str = ""


@dataclass
class Inventory:
    slug: str
    # Tells this campaign from another that has had its slug. It survives renaming, an archive and a backup.
    identity: str
    files: dict[str, Written] = field(default_factory=dict)

    @classmethod
    def empty(cls, campaign: Campaign) -> "Inventory":
        return cls(campaign.slug, digest(campaign.created.timestamp()))

    @classmethod
    def parse(cls, content: bytes) -> "Inventory | None":
        """None if it is no such list. Any path that publishing could not have written is left out."""
        try:
            stored = json.loads(content)
            if stored["format"] != FORMAT:
                return None
            files = {
                path: Written(tuple(checksums.split()), str(fingerprint))
                for path, (checksums, fingerprint) in stored["files"].items()
                if is_site_path(path)
            }
            return cls(str(stored["campaign"]), str(stored["identity"]), files)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None

    def as_bytes(self) -> bytes:
        """A line to a file, so that git stores little for each change."""
        head = json.dumps({"format": FORMAT, "campaign": self.slug, "identity": self.identity})
        lines = ",\n".join(
            f"{json.dumps(path)}: {json.dumps([' '.join(written.checksums), written.fingerprint])}"
            for path, written in sorted(self.files.items())
        )
        return f'{head.removesuffix("}")}, "files": {{\n{lines}\n}}}}\n'.encode()

    def is_of(self, campaign: Campaign) -> bool:
        if self.identity != self.empty(campaign).identity:
            return False
        # A copy made from an archive shares its original's identity, but not its slug.
        others = Campaign.objects.filter(created=campaign.created).exclude(pk=campaign.pk)
        return self.slug not in others.values_list("slug", flat=True)


def is_site_path(path: str) -> bool:
    return path.isascii() and path.isprintable() and all(STEP.fullmatch(step) for step in path.split("/"))


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def sealed(fingerprint: str | None) -> str:
    """A fingerprint in a form that tells a reader nothing of what it was made from."""
    if fingerprint is None:
        return ""
    return salted_hmac(__name__, fingerprint, algorithm="sha256").hexdigest()[:20]
