"""The sentences for a decree, and for each change that a game makes to the land."""

from collections.abc import Iterable

from campaign.dates import spoken
from campaign.models import Master
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.models.entries import EntryValues
from encounters.presenters.sentence import Sentence
from encounters.rules.settings import in_words
from encounters.rules.values import Cause, Change
from territories.models import Territory

# The order in which a receipt tells of its changes.
CAUSES = list(Cause)


def changes_in_words(cast: Cast, changes: Iterable[Change]) -> list[Sentence]:
    """A sentence for each of a game's changes. A capture is told before an unsalting, whichever side made it."""
    ordered = sorted(changes, key=lambda change: (CAUSES.index(change.cause), change.territory))
    return [_change_in_words(cast, change) for change in ordered]


def _change_in_words(cast: Cast, change: Change) -> Sentence:
    territory, holder = cast.territories[change.territory], cast.masters.get(change.after.holder)
    match change.cause:
        case Cause.CAPTURED:
            loser = cast.masters.get(change.before.holder if change.before else None)
            template = "{} takes {} from {}, still salted." if change.after.salted else "{} takes {} from {}."
            return Sentence(template, holder, territory, loser)
        case Cause.CLAIMED:
            template = (
                "{} wins {} as a prize, still salted." if change.after.salted else "{} wins {} as a prize."
            )
            return Sentence(template, holder, territory)
        case Cause.UPHELD if holder is None:
            return Sentence("The organiser let a prize stand: {} was released before the game.", territory)
        case Cause.UPHELD:
            template = "The organiser let a stake stand: {} passed to {} before the game."
            return Sentence(template, territory, holder)
        case Cause.SALTED:
            return Sentence("{} is salted.", territory)
    return Sentence("{} is unsalted.", territory)


def decree_in_words(cast: Cast, entry: EntryValues) -> Sentence:
    territory = cast.territory(entry.territory_id) if entry.territory_id else None
    return decree_sentence(
        entry, territory, cast.masters.get(entry.master_id), cast.masters.get(entry.heir_id)
    )


def decree_sentence(
    entry: EntryValues, territory: Territory | None, master: Master | None, heir: Master | None
) -> Sentence:
    """For a caller that has the decree's rows, and no cast."""
    if entry.act == Entry.Act.RULES:
        return Sentence("The house rules change: {}.", in_words(entry.house_rules()))
    if entry.act == Entry.Act.RETIRE:
        return _retirement_in_words(entry, master, heir)
    held = "held by {1}" if master else "unclaimed"
    salted = " and salted" if entry.salted else ""
    templates = {
        "grant": "{0} is granted to {1}.",
        "release": "{0} is released, and lies unclaimed.",
        "salt": "{0} is salted by decree.",
        "unsalt": "{0} is unsalted by decree.",
        "open": "{0} opens, " + held + salted + ".",
    }
    return Sentence(templates[entry.act], territory, master)


def _retirement_in_words(entry: EntryValues, master: Master | None, heir: Master | None) -> Sentence:
    if entry.keeps_land:
        return Sentence("{} retires, and their land stays theirs.", master)
    if heir:
        return Sentence("{} retires, and their land passes to {}.", master, heir)
    return Sentence("{} retires, and their land is released.", master)


def entry_in_words(cast: Cast, values: EntryValues) -> str:
    """An entry or a revision on one line, with its date."""
    what = decree_in_words(cast, values) if values.act else cast.line(values)
    return f"{spoken(values.date)}: {what}"
