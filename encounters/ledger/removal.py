"""Deleting Masters and players whom nothing in the ledger names, any number at a time."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.deletion import delete_all
from campaign.models import Master, Player
from campaign.refusal import Refusal, counted
from encounters.ledger import nights
from encounters.ledger.book import Book
from encounters.ledger.deletion import named_by_history
from encounters.models import Award, Challenge, Night


def refusals(people: Sequence[Master | Player]) -> list[Refusal]:
    """One for each whom the history or the final standings name. They are all of one kind. It only reads."""
    named, found = named_by_history(people), []
    for person in people:
        if isinstance(person, Master) and person.campaign.closed_on:
            message = f"{person.campaign} is closed, and {person} has a place in its final standings. Reopen it first."
            found.append(Refusal("campaign-closed", message))
        elif person.pk in named:
            message = f"{person} is part of the campaign's history, so cannot be deleted. {_advice(person)}"
            found.append(Refusal("has-history", message))
    return found


def arrangements_lost_with(people: Sequence[Master | Player]) -> list[str]:
    """What deleting them does to nights, challenges and awards, in sentences. They are all of one kind. It only reads."""
    if not people:
        return []
    who, told = people[0]._meta.model_name, []
    if count := Night.objects.filter(**{f"attendance__{who}__in": people}).distinct().count():
        told.append(f"That takes them off {counted(count, 'club night')}.")
    theirs = Challenge.objects.filter(Q(**{f"a_{who}__in": people}) | Q(**{f"b_{who}__in": people}))
    if count := theirs.open(people[0].campaign.today()).count():
        told.append(f"That ends {counted(count, 'open challenge')}.")
    if count := Award.objects.filter(**{f"{who}__in": people}).count():
        told.append(f"That takes their name off {counted(count, 'award')}.")
    return told


def remove_all(book: Book, people: Sequence[Master | Player]) -> None:
    for refusal in refusals(people):
        raise refusal
    nights.withdraw_deleted(book.cast, people)
    delete_all(book.campaign, people)
    book.cast.forget()


def _advice(person: Master | Player) -> str:
    if isinstance(person, Player):
        return "You can anonymise them, or merge them with another player. If they have left, retire their Master."
    return "You can retire them instead. If they only hold land at the start, change the opening position."
