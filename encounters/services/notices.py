"""Writing, pinning and deleting notices. A closed campaign takes them too: its ending is news."""

from collections.abc import Sequence

from django.utils import timezone

from campaign import limits
from campaign.dates import spoken
from campaign.deletion import delete_all
from campaign.refusal import Refusal, counted, quoted
from campaign.services.bulk_deletion import load_all
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, basis_of, edited, load
from encounters.ledger.log_lines import Aside, log_asides
from encounters.models import Notice, Webhook
from encounters.services.photos import NO_CHANGES, PhotoChanges, change_photos


def save_notice(writer: Writer, edit: Edit, photos: PhotoChanges = NO_CHANGES) -> Outcome:
    """Adds a notice or changes one. Only a new one is posted to Discord."""
    campaign = writer.campaign
    if edit.pk is None and campaign.notices.count() >= limits.NOTICES:
        message = f"A campaign can have at most {limits.NOTICES:,} notices. Delete an old one first."
        raise Refusal("limit", message)
    notice = edited(writer, Notice, edit)
    before = campaign.notices.filter(pk=edit.pk).first() if edit.pk else None
    if not before or notice.date != before.date:
        _check_date(notice)
    if not before or (notice.date, notice.title) != (before.date, before.title):
        _check_is_no_twin(notice)
    is_reworded = not before or _words(notice) != _words(before) or photos.changes_any
    if is_reworded:
        notice.changed = timezone.now()
    unpinned = _store(notice)
    warnings = change_photos(writer, notice, photos)
    if not before:
        campaign.version.refresh_from_db()
        if webhook := Webhook.objects.filter(campaign=campaign).first():
            webhook.posts.create(notice=notice)
    if is_reworded:
        _log(writer, f"{'Edited' if before else 'Wrote'} notice {notice.number}")
    if notice.pinned != bool(before and before.pinned):
        _log_pin(writer, notice)
    done = [f"The notice is {'saved' if before else 'posted'}.", *unpinned]
    return Outcome(done=done, warnings=warnings, pk=notice.pk, address=notice.get_absolute_url())


def set_pinned(writer: Writer, notice_id: int, pinned: bool) -> Outcome:
    notice = load(writer, Notice, pk=notice_id)
    done = [f"This notice is {'pinned on' if pinned else 'off'} the overview."]
    if notice.pinned != pinned:
        notice.pinned = pinned
        done += _store(notice)
        _log_pin(writer, notice)
    return Outcome(done=done, pk=notice.pk, address=notice.get_absolute_url())


def delete_notice(writer: Writer, notice_id: int, basis: str = "") -> Outcome:
    """`basis` is `basis_of` the notice as it was shown."""
    notice = load(writer, Notice, pk=notice_id)
    if basis and basis != basis_of(notice):
        message = (
            "This notice has been changed since this page was opened, so it was not deleted. "
            "Open it to see how, or press Delete again."
        )
        raise Conflict(message, basis_of(notice))
    notice.delete()
    _log(writer, f"Deleted notice {notice.number}")
    return Outcome(done=[f"Deleted the notice {quoted(notice.title)}."])


def delete_notices(writer: Writer, pks: Sequence[int]) -> Outcome:
    notices = load_all(writer, Notice, pks)
    delete_all(writer.campaign, notices)
    _log(writer, *(f"Deleted notice {notice.number}" for notice in notices))
    return Outcome(done=[f"Deleted {counted(len(pks), 'notice')}."])


def _words(notice: Notice) -> tuple[object, ...]:
    return notice.date, notice.title, notice.text


def _check_date(notice: Notice) -> None:
    """Nothing holds a notice back until its day, so a date to come would promise what does not happen."""
    today = notice.campaign.today()
    if notice.date > today:
        message = (
            f"{spoken(notice.date)} is in the future, and a notice is shown as soon as it is saved. "
            f"Date it today, {spoken(today)}, and give the coming day in its text."
        )
        raise Refusal("future-date", message, "date")


def _check_is_no_twin(notice: Notice) -> None:
    """Someone who goes back to mend a slip, and sends the form again, would otherwise post it twice."""
    that_day = notice.campaign.notices.filter(date=notice.date).exclude(pk=notice.pk)
    if that_day.filter(title=notice.title).exists():
        message = (
            f"There is already a notice with this title on {spoken(notice.date)}. "
            "Open it from the news to edit it, or give this one another title."
        )
        raise Refusal("already-posted", message, "title")


def _store(notice: Notice) -> list[str]:
    """Saves it. If it takes the pin from another notice, returns a sentence that says so."""
    others = notice.campaign.notices.filter(pinned=True).exclude(pk=notice.pk)
    titles = list(others.values_list("title", flat=True)) if notice.pinned else []
    if titles:
        others.update(pinned=False)
    notice.save()
    return [f"It takes the place of {quoted(title)} on the overview." for title in titles]


def _log_pin(writer: Writer, notice: Notice) -> None:
    _log(writer, f"{'Pinned' if notice.pinned else 'Unpinned'} notice {notice.number}")


def _log(writer: Writer, *summaries: str) -> None:
    """A notice is named only by its number, so that a deleted one leaves no words behind."""
    log_asides(writer.campaign, writer.author, map(Aside, summaries))
