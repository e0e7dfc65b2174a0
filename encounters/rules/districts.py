"""Who has a district's bonus."""

from collections.abc import Iterable, Mapping

from encounters.rules.values import Holding


def holder_of_whole(holdings: Mapping[int, Holding], district: Iterable[int]) -> int | None:
    """The Master who holds every one of a district's territories unsalted, if anyone does.

    A territory that is not in `holdings` has not opened yet, and so is no part of the district.
    """
    found = {holdings[number] for number in district if number in holdings}
    if len(found) != 1:
        return None
    holder, salted = found.pop()
    return None if salted else holder
