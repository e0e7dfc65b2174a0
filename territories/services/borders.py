"""Adding and removing borders by hand."""

from collections.abc import Iterable

from campaign import limits
from campaign.refusal import Refusal, counted
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from territories import neighbours
from territories.neighbours import BorderChoices, Pair, pair


def change_borders(writer: Writer, add: Iterable[Pair] = (), remove: Iterable[Pair] = ()) -> Outcome:
    """Each border is two territories' numbers, in either order. What is chosen here outlasts a new layout."""
    campaign = writer.campaign
    names = {territory.number: str(territory) for territory in campaign.territories.only("number", "name")}
    adding, removing = _checked(add, names), _checked(remove, names)
    before = neighbours.borders_of(campaign)
    added, removed = adding - before, (removing & before) - adding
    check_room(len(before) + len(added) - len(removed))
    neighbours.choose(campaign, {**dict.fromkeys(removing, False), **dict.fromkeys(adding, True)})
    writer.affects_play = True
    done = [
        *_said(added, names, "now border each other", "Added"),
        *_said(removed, names, "no longer border each other", "Removed"),
    ]
    return Outcome(done=done or ["The borders were like that already."])


def set_border(writer: Writer, between: Pair, is_border: bool) -> Outcome:
    """As `change_borders`, for one. The outcome has the key of its row."""
    outcome = change_borders(writer, add=[between]) if is_border else change_borders(writer, remove=[between])
    outcome.pk = writer.campaign.borders.get(first__number__in=between, second__number__in=between).pk
    return outcome


def follow_the_map(writer: Writer) -> Outcome:
    """Forgets every border that was added, removed or listed in a file."""
    campaign = writer.campaign
    choices = BorderChoices.of(campaign)
    neighbours.choose(campaign, dict.fromkeys(choices.chosen))
    neighbours.mark_listed(campaign, choices.listed, listed=False)
    writer.affects_play = True
    found = counted(len(neighbours.borders_of(campaign)), "border")
    return Outcome(done=[f"The borders follow the map again. It has {found}."])


def check_room(borders: int) -> None:
    if borders > limits.BORDERS:
        raise Refusal("limit", f"A campaign can have at most {limits.BORDERS:,} borders.")


def _checked(borders: Iterable[Pair], names: dict[int, str]) -> set[Pair]:
    checked = set()
    for one, other in borders:
        for number in (one, other):
            if number not in names:
                raise Refusal(
                    "unknown-territory", f"There is no territory #{number}, so no border was changed."
                )
        if one == other:
            raise Refusal("unreadable", f"#{one} cannot border itself. Choose another territory.")
        checked.add(pair(one, other))
    return checked


def _said(borders: set[Pair], names: dict[int, str], of_each: str, verb: str) -> list[str]:
    """A sentence for each of a few borders, or one for many."""
    if len(borders) > 3:
        return [f"{verb} {len(borders):,} borders."]
    return [f"{names[one]} and {names[other]} {of_each}." for one, other in sorted(borders)]
