"""A folder that is kept current: choosing it, bringing it up to date, and telling how that went."""

from functools import partial
from pathlib import Path

from django.db.models import QuerySet

from campaign.models import Campaign, KeptFolder, Website
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import perform
from encounters.publishing.services import note_try
from encounters.publishing.writing.checkout import Checkout
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.publish import publish

# By refusal code. A refusal's own message may name the server's paths and remotes.
CAUSES = {
    "push-failed": "The website was written, but git could not push it.",
    "not-a-checkout": "The folder is no longer a git checkout that can be pushed.",
    "no-git": "git is not installed.",
    "cannot-write": "The folder could not be written. Its disk may be full.",
    "not-ours": "Someone else's file is in the way.",
    "another-site": "The folder holds another campaign's website.",
    "left-behind": "A page that should have gone was changed by someone else, and is still there.",
    "busy": "Another run is still publishing to the folder.",
}


def folder_to_keep(campaign: Campaign, typed: str, push: bool) -> Folder:
    """Refuses what is already known not to work, so that it is told on the form and not later."""
    if not typed.startswith("~") and not Path(typed).is_absolute():
        example = Path.home() / f"{campaign.slug}-website"
        raise Refusal("bad-folder", f"Give the folder's whole path, like {example}", "path")
    folder = Folder(typed)
    try:
        folder.check_writable()
        # A run looks at every name. This is the one that someone's own website is sure to have.
        if "index.html" not in folder.inventory_for(campaign).files and folder.has_file("index.html"):
            raise folder.not_ours("index.html")
        if push:
            Checkout(folder)
    except OSError as error:
        raise Refusal("bad-folder", f"{folder} cannot be used: {error.strerror}.", "path") from error
    return folder


def kept_folders() -> QuerySet[KeptFolder]:
    """Those that are being kept current, which one for members only is not."""
    paused = Campaign.Visibility.MEMBERS
    return KeptFolder.objects.exclude(campaign__visibility=paused).select_related("campaign").order_by("pk")


def republish(kept: KeptFolder) -> Outcome:
    campaign = kept.campaign
    # Before the campaign is read, so that a change made meanwhile counts as still to be published.
    edition = KeptFolder.edition_of(campaign)
    try:
        folder, url = Folder(kept.path), Website.address_of(campaign)
        outcome = publish(campaign, folder, url=url, push=kept.push, always_redate=False)
        if outcome.warnings:
            # Nobody is watching, and such a file may hold a name that should have gone.
            raise Refusal("left-behind", " ".join(outcome.warnings))
    except Refusal as refusal:
        note(kept, edition, refusal)
        raise
    note(kept, edition, None)
    return outcome


def note(kept: KeptFolder, edition: str, failure: Refusal | None) -> None:
    service = partial(note_try, path=kept.path, push=kept.push, edition=edition, failure=failure)
    perform(service, kept.campaign, "republishing")


def cause_without_paths(kept: KeptFolder) -> str:
    """Why the last try failed, for an organiser who is not the site admin."""
    cause = CAUSES.get(kept.failure_code, "The website could not be written to its folder.")
    return f"{cause} The site admin can see more here."
