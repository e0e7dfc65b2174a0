"""The house rules as named settings: reading them as typed, checking them, and saying them in a line."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from campaign.refusal import Refusal, counted, listed, quoted
from encounters.rules.staking import MOST_EXTRA_SOULSTONES
from encounters.rules.values import HouseRules, Unclaimed

YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}
SHARE = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})?%?")
WHOLE_NUMBER = re.compile(r"[0-9]{1,3}")


def read_settings(typed: Mapping[str, str]) -> dict[str, Any]:
    """Settings such as `{"last_stand": "yes"}`, as values for `HouseRules._replace`."""
    for name in typed:
        if name not in HouseRules._fields:
            message = f"There is no setting {quoted(name)}. The settings are {listed(HouseRules._fields)}."
            raise Refusal("unknown-setting", message)
    values: dict[str, Any] = {name: _read_value(name, text.strip()) for name, text in typed.items()}
    check(HouseRules(**values))
    return values


def _read_value(name: str, text: str) -> object:
    word = text.lower()
    if name == "winning_share":
        if SHARE.fullmatch(word):
            return Decimal(word.removesuffix("%"))
        raise _unknown_value(name, text, "a percentage above 50, to two decimal places at most")
    if name == "underdog":
        if WHOLE_NUMBER.fullmatch(word):
            return int(word)
        raise _unknown_value(name, text, f"a whole number from 0 to {MOST_EXTRA_SOULSTONES}")
    if name == "unclaimed":
        return word
    if word in YES_OR_NO:
        return YES_OR_NO[word]
    raise _unknown_value(name, text, "yes or no")


def check(rules: HouseRules) -> None:
    """Refuses rules that no campaign can have."""
    if not 50 < rules.winning_share <= 100:
        message = "The control that wins must be above 50%, and at most 100%. Give another winning_share."
        raise Refusal("limit", message, "winning_share")
    if rules.unclaimed not in list(Unclaimed):
        raise _unknown_value("unclaimed", rules.unclaimed, listed(list(Unclaimed), "or"))
    if not 0 <= rules.underdog <= MOST_EXTRA_SOULSTONES:
        message = f"underdog must be from 0 to {MOST_EXTRA_SOULSTONES}, so it cannot be {rules.underdog}."
        raise Refusal("limit", message, "underdog")


def _unknown_value(name: str, typed: str, wanted: str) -> Refusal:
    return Refusal("unknown-value", f"{name} cannot be {quoted(typed)}. Give {wanted}.", name)


def in_words(rules: HouseRules) -> str:
    """The rules as one clause. Past the first three, it names only those that are switched on."""
    clauses = [
        f"{float(rules.winning_share):g}% control wins",
        f"staking is {'optional' if rules.staking_optional else 'required'}",
        f"a draw {'salts both stakes' if rules.draws_salt else 'changes nothing'}",
    ]
    if rules.last_stand:
        clauses.append("a last stand is salted instead of captured")
    if rules.allows_prizes:
        who = "anyone" if rules.unclaimed == Unclaimed.ANYONE else "the landless"
        clauses.append(f"{who} may play for unclaimed land")
    if rules.friendlies:
        clauses.append("two landless Masters may play a friendly")
    if rules.borders:
        clauses.append("stakes must lie on the border")
    if rules.underdog:
        clauses.append(f"the underdog gets {counted(rules.underdog, 'soulstone')} for each territory fewer")
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
