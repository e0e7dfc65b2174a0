"""The statuses and traits that a campaign starts with when it switches the kit on."""

from typing import NamedTuple

from campaign import names
from campaign.models import Campaign
from territories.models import KitEntry
from territories.terms import Effect, Ending, Kind, Term


class UsualStatus(NamedTuple):
    name: str
    text: str
    effect: str
    ending: Ending


class UsualTrait(NamedTuple):
    name: str
    text: str
    effect: str = ""


STATUSES = (
    UsualStatus("Poison", "It takes 1 damage as its turn starts.", Effect.POISON, Ending.HEAL),
    UsualStatus("Wound", "Any attack that damages it does 1 more.", Effect.WOUND, Ending.HEAL),
    UsualStatus("Confused", "It rolls each action twice and keeps the worse.", "", Ending.NEXT_TURN),
    UsualStatus("Adrenaline", "It rolls each action twice and keeps the better.", "", Ending.NEXT_TURN),
    UsualStatus("Paralyze", "It cannot act, move or use items.", Effect.NO_ACTIONS, Ending.NEXT_TURN),
    UsualStatus(
        "Disarm",
        "It cannot attack, even with an item. It may take other actions.",
        Effect.NO_ATTACKS,
        Ending.NEXT_TURN,
    ),
    UsualStatus(
        "Mark", "An attack on it gets +1. Enemies should pick it first.", Effect.MARK, Ending.RESOLVED
    ),
    UsualStatus("Shield", "It has a shield of the value shown.", Effect.VALUE, Ending.ROUND),
    UsualStatus("Reach", "Its reach, normally 1, grows by the value shown.", Effect.REACH, Ending.ROUND),
)
# By metal.
TRAITS = {
    "Copper": (
        UsualTrait("Defensive", "When its side is not active, it rerolls attack rolls of {R} or less."),
        UsualTrait("Healer", "Friends within its move reroll recovery rolls of {R} or less."),
        UsualTrait("Inspired", "When its side is active, it rerolls tests of {R} or less."),
        UsualTrait("Mysterious", "Special action: pass a test to place it within {R} of another figure."),
        UsualTrait("Vengeful", "After an attack damages it, it may deal {R} to an enemy in attack range."),
    ),
    "Iron": (
        UsualTrait("Brutal", "Its attacks do {2R} more damage.", Effect.BRUTAL),
        UsualTrait(
            "Juggernaut", "When its side is active, after damage it shifts an engaged figure up to {2R}."
        ),
        UsualTrait("Pinning", "When its side is not active, enemies within {R} can move only toward it."),
        UsualTrait("Relentless", "It recovers {R} as its side's Recovery phase starts.", Effect.RELENTLESS),
        UsualTrait("Tough", "Attacks do {2R} less damage to it, but never less than 1.", Effect.TOUGH),
    ),
    "Mercury": (
        UsualTrait("Cunning", "When its side is active, it may shift up to {R} just before damage."),
        UsualTrait("Deadly", "When its side is active, it rerolls attack rolls of {R} or less."),
        UsualTrait("Fleet", "Its move is {die+2R}.", Effect.FLEET),
        UsualTrait("Merciless", "When its side is active, it can engage {R} more opponents."),
        UsualTrait("Ranged", "Its attack range grows by {R*die}.", Effect.RANGED),
    ),
    "Gold": (
        UsualTrait(
            "Despoiling",
            "Special action: it brings back a fallen friend of up to {D6|D8|D10}. "
            "Fail a test, and the friend is lost again.",
        ),
        UsualTrait(
            "Ruinous",
            "Special action: it removes terrain in contact, dealing {R} to those "
            "in it. Fail a test, and it takes {3-R} instead.",
        ),
        UsualTrait(
            "Shaping",
            "Special action: it places terrain up to {die} wide, dealing {R} to those "
            "in it. Fail a test, and it takes {3-R} instead.",
        ),
        UsualTrait(
            "Summoning",
            "Special action: it summons an unaligned figure of {D8|D10|D12}. Pass a test to tame it.",
        ),
        UsualTrait(
            "Thunderous",
            "Special action: it deals {R} to inactive figures within {R}. Pass "
            "a test to reach {2R}; fail, and it takes {R}.",
        ),
    ),
}
USUAL = (
    *(Term(status.name, Kind.STATUS, status.text, status.effect, status.ending) for status in STATUSES),
    *(
        Term(trait.name, Kind.TRAIT, trait.text, trait.effect, metal=metal)
        for metal, traits in TRAITS.items()
        for trait in traits
    ),
)


def stock(campaign: Campaign) -> None:
    """Gives a campaign the usual kit, unless it has one of its own."""
    if not campaign.kit_entries.exists():
        KitEntry.objects.bulk_create(
            KitEntry(campaign=campaign, key=names.key(term.name), **term._asdict()) for term in USUAL
        )
