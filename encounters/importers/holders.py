"""Reading who holds a territory, and whether it is salted, however untidily a sheet puts it."""

import re
from typing import NamedTuple

from campaign import names
from campaign.refusal import Refusal, quoted
from campaign.tabular.row import Row
from encounters.importers.preview import Preview
from encounters.rules.values import Holding

# Ways of writing that a territory has no holder.
NOBODY = {
    "", "-", "–", "—", "--", "---", "nobody", "noone", "none", "na", "nil", "unclaimed", "neutral", "vacant", "free",
    "open", "empty", "available", "unowned", "unheld", "unassigned", "unoccupied", "uncontrolled", "notclaimed",
    "noowner", "noholder",
}  # fmt: skip
SALT = re.compile(r"\b(?P<negated>un-?|not )?salted\b|🧂", re.IGNORECASE)
# What is left around a name once the word "salted" has gone, as in "Ramos ()" or "Ramos - ".
EMPTY_BRACKETS = re.compile(r"[(\[] ?[)\]]")
LOOSE_ENDS = " ,;:/-–—"
# "Ramos (Jon)": a name, and a remark on it.
REMARKED = re.compile(r"(?P<name>[^()\[\]]+)[(\[](?P<remark>[^()\[\]]*)[)\]]")


class GivenHolding(NamedTuple):
    """What a row says of a holding. It may be silent on the holder, the salt or both."""

    names_holder: bool
    holder: int | None
    salted: bool | None

    def over(self, old: Holding) -> Holding:
        return Holding(
            self.holder if self.names_holder else old.holder,
            old.salted if self.salted is None else self.salted,
        )


def read_holding(row: Row, masters: names.MasterIndex, preview: Preview) -> GivenHolding:
    """Each holder's cell that is more than a Master's name is noted in the preview, with how it was read."""
    salted = row.yes("salted") if row.has("salted") else None
    if not row.has("holder"):
        return GivenHolding(False, None, salted)
    typed = name = row.name("holder")
    salt = None if masters.candidates(typed) and "🧂" not in typed else SALT.search(typed)
    with row.reading("holder"):
        if salt:
            name = EMPTY_BRACKETS.sub("", SALT.sub("", typed)).strip(LOOSE_ENDS)
            if row.cells.get("salted") and salted == bool(salt["negated"]):
                raise Refusal("unreadable", f"{quoted(typed)} and the salted column disagree. Change one.")
            salted = not salt["negated"]
        holder = _holder(name, masters)
    read_as = "unclaimed" if holder is None else masters.masters[holder].name
    if typed and typed.casefold() != read_as.casefold():
        salt_words = "" if not salt else ", salted" if salted else ", not salted"
        preview.note(f"Read the holder {quoted(typed)} as {read_as}{salt_words}.")
    return GivenHolding(True, holder, salted)


def _holder(name: str, masters: names.MasterIndex) -> int | None:
    if "?" in name and all(name != master.name for master in masters.masters.values()):
        raise Refusal("unreadable", f"{quoted(name)} is in doubt. Name a Master, or put - for nobody.")
    if names.key(name) in NOBODY and not masters.candidates(name):
        return None
    remarked = REMARKED.fullmatch(name)
    if remarked and not masters.candidates(name):
        holder = _holder(remarked["name"].strip(), masters)
        if masters.mentioned_in(remarked["remark"]) - {holder}:
            raise Refusal("ambiguous-name", f"{quoted(name)} names two holders. Keep one.")
        return holder
    return masters.find(name)
