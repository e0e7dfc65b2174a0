"""The organiser's dated acts, retirements and changes of house rules among them."""

import datetime as dt
from collections.abc import Sequence

from campaign.dates import spoken
from campaign.models import Master, Version
from campaign.refusal import Refusal
from campaign.text import clean_text
from encounters.ledger import correct, derive, last_stands, order, retirements, state
from encounters.ledger.book import Book
from encounters.ledger.faults import faults, since_at
from encounters.models import Entry, LogLine, StartingRules
from encounters.models.sides import Columns
from encounters.rules import settings
from encounters.rules.settings import in_words
from encounters.rules.values import Act, Decree, HouseRules, Retirement

# What a decree's entry can do.
DecreeAct = Decree | Retirement | HouseRules


def issue(book: Book, date: dt.date, acts: Sequence[DecreeAct], reason: str) -> list[Entry]:
    """Adds decrees at the end of their day."""
    book.require_open()
    campaign, cast = book.campaign, book.cast
    if not acts:
        return []
    rows = [checked_columns(book, date, act, reason) for act in acts]
    start = order.last_on(campaign, date)
    replay = state.replay_before(cast, start)
    for act in acts:
        if isinstance(act, Retirement):
            _check_can_retire(book, cast.masters[act.master], date)
        for fault in faults(cast, replay, date, act, since_at(cast, start)):
            raise fault
        replay.play(act)
    numbers = Version.take_numbers(campaign.pk, Entry.Kind.DECREE, len(acts))
    summary = _summary(book, date, acts[0], numbers)
    line = book.log(LogLine.Action.DECREED, summary, reason, kind=Entry.Kind.DECREE, number=numbers[0])
    entries = Entry.objects.bulk_create(
        Entry(
            campaign=campaign,
            kind=Entry.Kind.DECREE,
            number=number,
            position=position,
            recorded=line,
            **columns,
        )
        for position, (number, columns) in enumerate(zip(numbers, rows, strict=True), start)
    )
    if any(isinstance(act, HouseRules) for act in acts):
        last_stands.settle_again(book, start)
    is_sweeping = any(entry.act in Entry.SWEEPING_ACTS for entry in entries)
    derive.refresh(
        book, start, None if is_sweeping else {pk for entry in entries for pk in entry.territory_ids}
    )
    for act in acts:
        if isinstance(act, Retirement):
            retirements.mark(book, cast.masters[act.master])
    return entries


def _summary(book: Book, date: dt.date, first: DecreeAct, numbers: range) -> str:
    if isinstance(first, Retirement):
        return f"{book.cast.names[first.master]} retired on {spoken(date)}"
    which = f"decree {numbers[0]}" if len(numbers) == 1 else f"decrees {numbers[0]} to {numbers[-1]}"
    return f"Changed the house rules, by {which}" if isinstance(first, HouseRules) else f"Issued {which}"


def _check_can_retire(book: Book, master: Master, date: dt.date) -> None:
    if master.retired_on:
        raise Refusal("master-retired", f"{master} already retired on {spoken(master.retired_on)}.")
    for fault in retirements.faults(book, master, date):
        raise fault


def amend(book: Book, entry: Entry, date: dt.date, act: DecreeAct, notes: str, reason: str) -> None:
    """Replaces a decree. `notes` is the decree's own reason, and `reason` is why it is being amended."""
    entry.refresh_from_db()
    retires = act.master if isinstance(act, Retirement) else None
    if retires != (entry.master_id if entry.act == Entry.Act.RETIRE else None):
        message = "An amendment cannot change whether a decree is a retirement, or whose. Void it, and issue another."
        raise Refusal("unreadable", message)
    columns = checked_columns(book, date, act, notes) | {"position": correct.position_on(book, entry, date)}
    correct.revise(book, entry, columns, f"Amended {entry}", reason)


def set_starting_rules(book: Book, rules: HouseRules, reason: str) -> None:
    """Sets the house rules for the whole campaign, voiding any decree that changed them from a date."""
    book.require_open()
    settings.check(rules)
    old = state.rules_before(book.campaign, state.START)
    if old != rules:
        StartingRules.objects.update_or_create(campaign=book.campaign, defaults=rules._asdict())
        if old.last_stand != rules.last_stand:
            last_stands.settle_again(book, state.START)
        derive.refresh(book, state.START)
    # Only now, or their games would pass through the old starting rules, which could reopen an accepted lapse.
    for change in state.rule_changes(book.campaign):
        correct.void(book, change, reason)
    if old != rules:
        details = f"Before: {in_words(old)}\nAfter: {in_words(rules)}"
        book.log(LogLine.Action.CORRECTED, "Changed the house rules from the start", reason, details=details)


def checked_columns(book: Book, date: dt.date, act: DecreeAct, reason: str) -> Columns:
    """A decree as the columns of its entry. Refuses one that no row could hold."""
    order.check_date(date, book.campaign.today())
    notes = clean_text(reason, "A reason")
    if not notes:
        raise Refusal("reason-missing", "A decree needs a reason, which the players will see.", "notes")
    if isinstance(act, HouseRules):
        settings.check(act)
        return {"date": date, "notes": notes, "act": Entry.Act.RULES, **act._asdict()}
    if isinstance(act, Retirement):
        return {"date": date, "notes": notes, **_retirement_columns(book, act)}
    if act.territory not in book.cast.territories:
        raise Refusal("unknown-territory", "Choose one of this campaign's territories.", "territory")
    master = act.master if act.act in (Act.GRANT, Act.OPEN) else None
    needs_master = act.act == Act.GRANT or master is not None
    if needs_master and master not in book.cast.masters:
        raise Refusal("unknown-master", "Choose the Master of this campaign who receives it.", "master")
    return {
        "date": date,
        "notes": notes,
        "act": act.act.value,
        "territory_id": book.cast.territories[act.territory].pk,
        "master_id": master,
        "salted": act.salted and act.act == Act.OPEN,
    }


def _retirement_columns(book: Book, retirement: Retirement) -> Columns:
    master, heir, keeps_land = retirement
    if master not in book.cast.masters:
        raise Refusal("unknown-master", "Choose the Master of this campaign who retires.", "master")
    if heir is not None and keeps_land:
        raise Refusal("unreadable", "The land cannot both stay theirs and go to another Master.", "heir")
    if heir is not None and (heir == master or heir not in book.cast.masters):
        raise Refusal("unknown-master", "Choose another Master to receive the land.", "heir")
    return {"act": Entry.Act.RETIRE, "master_id": master, "heir_id": heir, "keeps_land": keeps_land}
