"""Planning, editing and deleting a club night."""

from collections.abc import Sequence

from campaign import limits, names
from campaign.dates import spoken
from campaign.digests import digest
from campaign.models import Version
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, basis_of, edited
from encounters.ledger import challenge_tables
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.seating import Seating
from encounters.models import Night, Webhook
from encounters.models.nights import Seat
from encounters.services.night_attendance import admit
from encounters.services.night_tables import open_night, seat_the_free

# A night further off than this many days is kept, with a warning.
FAR_OFF = 366


def save_night(writer: Writer, edit: Edit, here: Sequence[Seat] = (), pair: bool = False) -> Outcome:
    """Adds a night or changes its details. A new one has those who are `here`, and may be paired at once."""
    book = ReadOnlyBook(writer.campaign)
    book.require_open()
    nights = writer.campaign.nights
    if edit.pk is None and nights.count() >= limits.NIGHTS:
        raise Refusal("limit", f"A campaign can have at most {limits.NIGHTS:,} nights.")
    night = edited(writer, Night, edit)
    _check_is_no_twin(night)
    is_on_a_new_day = not nights.filter(pk=night.pk, date=night.date).exists()
    night.save()
    # Follow-ups tell from the version whether the campaign has ever had a night.
    writer.campaign.version.refresh_from_db()
    outcome = Outcome(
        done=[f"{night} is {'saved' if edit.pk else 'planned'}."],
        pk=night.pk,
        address=night.get_absolute_url(),
    )
    if is_on_a_new_day:
        seating = Seating(book.cast, night)
        if edit.pk is None:
            seating.check_not_won()
        for attendee in seating.attendance:
            if seating.is_free(attendee.seat) or seating.table_to_play(attendee.seat):
                seating.check_master(attendee.master_id)
        for seat in here:
            admit(seating, seat)
        night.paired = night.paired or (pair and len(seating.attendance) > 1)
        seat_the_free(seating)
        outcome.warnings = _doubts(seating)
    return outcome


def _check_is_no_twin(night: Night) -> None:
    """Two organisers may each plan the same night."""
    for other in night.campaign.nights.filter(date=night.date).exclude(pk=night.pk):
        if names.key(other.title) == names.key(night.title):
            message = (
                f"There is already a night on {spoken(night.date)}. "
                "Open it from the list of nights, or give this one another date or a title of its own."
            )
            raise Refusal("already-planned", message, "date")


def _doubts(seating: Seating) -> list[str]:
    night = seating.night
    days_away = (night.date - night.campaign.today()).days
    doubts = []
    if days_away < 0:
        doubts.append(f"{spoken(night.date)} is in the past. Change the date if that is a slip.")
    if days_away > FAR_OFF:
        doubts.append(f"{spoken(night.date)} is more than a year away. Change the date if that is a slip.")
    if any(table.entry_id for table in seating.tables):
        doubts.append("The games that are already recorded keep their own dates.")
    return doubts


def announce_night(writer: Writer, night_id: int) -> Outcome:
    """Has the night posted to Discord. Asking again before it has gone out posts it once."""
    night = open_night(writer, night_id).night
    webhook = Webhook.objects.filter(campaign=writer.campaign).exclude(address="").first()
    if webhook is None:
        raise Refusal(
            "not-found", "This campaign has no Discord webhook. Its owner can add one under Organise."
        )
    webhook.posts.get_or_create(night=night)
    Version.touch(writer.campaign.pk)
    return Outcome(done=["The night is on its way to Discord."])


def basis_for_deleting(seating: Seating) -> str:
    return digest(basis_of(seating.night), seating.basis)


def delete_night(writer: Writer, night_id: int, basis: str = "") -> Outcome:
    """Its games stay in the ledger. `basis` is `basis_for_deleting` the night as it was shown."""
    seating = open_night(writer, night_id)
    if basis and basis != basis_for_deleting(seating):
        message = (
            "This night has been changed since this page was opened, so it was not deleted. "
            "Open it to see how, or press Delete again."
        )
        raise Conflict(message, basis_for_deleting(seating))
    name = str(seating.night)
    challenges = list(challenge_tables.seated_at(seating.night))
    seating.night.delete()
    challenge_tables.seat_again(seating.cast, challenges)
    return Outcome(done=[f"Deleted {name}."])
