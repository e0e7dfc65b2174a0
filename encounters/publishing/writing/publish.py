"""Publishing a campaign to a folder, and pushing that."""

from collections.abc import Callable, Iterable, Sequence

from campaign.models import Campaign
from campaign.refusal import Refusal, counted, listed
from campaign.services.outcome import Outcome
from encounters.publishing.contents.site import SiteFile, check_publishable, open_site
from encounters.publishing.writing.checkout import Checkout
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.update import Changes, Update

STOPPED = "Stopped. No file is half written, and the next run completes the website."


def publish(
    campaign: Campaign,
    folder: Folder,
    *,
    url: str = "",
    push: bool = False,
    members_only_too: bool = False,
    always_redate: bool = True,
    progress: Callable[[Sequence[SiteFile]], Iterable[SiteFile]] = iter,
    on_wait: Callable[[], None] = lambda: None,
) -> Outcome:
    """It stores nothing in the database. `on_wait` is called if another run has the folder.

    Without `always_redate`, a website that has not changed keeps its time of publication, and so makes no commit.
    """
    # `open_site` would refuse too, but only once the folder had been made.
    check_publishable(campaign, members_only_too)
    try:
        checkout = Checkout(folder) if push else None
        # The campaign is read only once the lock is held, so an older reading never replaces a newer one.
        with folder.locked(on_wait):
            update = Update(folder, campaign)
            with update.drafting():
                with open_site(campaign.pk, url=url, members_only_too=members_only_too) as files:
                    update.begin_slow_files(files)
                    update.draft(progress(files), always_redate)
                changes = update.apply()
            outcome = _told(campaign, folder, changes)
            if checkout:
                present = changes.written + changes.unchanged
                outcome.done.append(
                    checkout.commit_and_push(present, changes.removed, f"Publish {campaign.slug}")
                )
            return outcome
    except OSError as error:
        raise Refusal(
            "cannot-write",
            f"{error.filename2 or error.filename or folder} could not be written: {error.strerror}. "
            "No file is half written. Mend that, and the next run completes the website.",
        ) from error


def _told(campaign: Campaign, folder: Folder, changes: Changes) -> Outcome:
    outcome = Outcome(
        done=[
            f"Published {campaign} to {folder}: {counted(len(changes.written), 'file')} written, "
            f"{len(changes.removed):,} removed and {len(changes.unchanged):,} unchanged."
        ]
    )
    if changes.left:
        outcome.warnings.append(
            f"No longer in the website, but changed by someone else and so not removed: {listed(changes.left)}. "
            "Delete what should not be public."
        )
    return outcome
