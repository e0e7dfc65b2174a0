"""What each shape of a map file will become. It needs no database, so a review can show it without the lock."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.text import clean_name
from encounters.rules.notation import Glossary, read_stake
from territories.geometry.numbering import numbers_of, split_number
from territories.maps.matching import Matcher

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region


@dataclass(frozen=True)
class LayerMends:
    """What the organiser changed in a layer, by the indexes of its `shapes`."""

    left_out: Collection[int] = ()
    # Scenery that is to count as a region.
    included: Collection[int] = ()
    # The name for a new territory, which may start with its number: `#12 Old Mill`.
    names: Mapping[int, str] = field(default_factory=dict)


@dataclass
class Choices:
    """Which shapes go to which territories and which become new ones, by the indexes of a layer's `shapes`."""

    matches: dict[int, int] = field(default_factory=dict)
    create: list[int] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    problems: dict[int, Refusal] = field(default_factory=dict)


class NewTerritory(NamedTuple):
    number: int
    name: str
    district: str
    # The number that the file or the organiser gave it. It gets another if that one is taken.
    asked_for: int | None

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"


def labels_of(layer: "Layer") -> list[str]:
    """What each of the layer's shapes is called in a review, or by a command. No two are the same."""
    labels, seen = [], Counter[str]()
    for place, shape in enumerate(layer.shapes, 1):
        label = shape.name or f"Unnamed {'shape' if shape.scenery else 'region'} {place}"
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def shapes_called(layer: "Layer", wanted: Sequence[str]) -> set[int]:
    """The indexes of the shapes that have these labels."""
    labels = labels_of(layer)
    indexes = {names.key(label): index for index, label in enumerate(labels)}
    for label in wanted:
        if names.key(label) not in indexes:
            near = names.nearest(label, labels)
            advice = f" Did you mean {quoted(near)}?" if near else ""
            raise Refusal(
                "not-found", f"The layer {quoted(layer.name)} has no shape {quoted(label)}.{advice}"
            )
    return {labels.index(label) if label in labels else indexes[names.key(label)] for label in wanted}


def choose(
    layer: "Layer", glossary: Glossary, create: bool, typed: Sequence[str] | None, mends: LayerMends
) -> Choices:
    """`typed` names each shape's territory, or is empty for none. Without it, they go by name and number.

    A shape with no territory becomes a new one if `create` is true, if it is given a name, or if it is
    included scenery.
    """
    shapes, choices = layer.shapes, Choices()
    used = [
        index
        for index, shape in enumerate(shapes)
        if (index in mends.included if shape.scenery else index not in mends.left_out)
    ]
    found = Matcher(glossary.territories).match([shapes[index] for index in used]) if typed is None else {}
    taken: set[int] = set()
    for place, index in enumerate(used):
        text = typed[index] if typed and index < len(typed) else ""
        try:
            number = _territory_named(text, glossary) if text else found.get(place)
            name = _new_name(mends.names.get(index, ""), glossary) if number is None else ""
            _claim(split_number(name).number if name else number, taken)
        except Refusal as refusal:
            choices.problems[index] = refusal
            continue
        if number is not None:
            choices.matches[index] = number
        elif create or name or shapes[index].scenery:
            choices.create.append(index)
            choices.names[index] = name
    return choices


def _territory_named(text: str, glossary: Glossary) -> int:
    # A label from the list comes first: `#9 Mill` is not the territory that is named "9 Mill".
    number, name = split_number(text)
    if number is None or not name or glossary.territories.get(number) != name:
        number = read_stake(text, glossary)
    if number is None or number not in glossary.territories:
        message = f"There is no territory {quoted(text)}. Choose one from the list, or leave it empty."
        raise Refusal("unknown-territory", message)
    return number


def _new_name(text: str, glossary: Glossary) -> str:
    name = clean_name(text)
    if (number := split_number(name).number) is not None and number in glossary.territories:
        raise Refusal("duplicate", f"#{number} is {glossary.territories[number]}. Choose another number.")
    return name


def _claim(number: int | None, taken: set[int]) -> None:
    if number in taken:
        raise Refusal("duplicate", f"#{number} is chosen for two regions. Choose it for one.")
    if number is not None:
        taken.add(number)


def new_territories(layer: "Layer", existing: Collection[int], choices: Choices) -> dict[int, NewTerritory]:
    """By the index of their shapes. Each takes the number that it is given, if that one is free."""
    shapes = layer.shapes
    in_file = [*numbers_of(layer.regions), *numbers_of(layer.scenery)]
    typed = {index: split_number(choices.names.get(index, "")) for index in sorted(choices.create)}
    numbers = {index: each.number for index, each in typed.items() if each.number is not None}
    asked_for = {index: in_file[index][0] for index in typed if in_file[index]} | numbers
    taken = {*existing, *numbers.values()}
    for index, number in asked_for.items():
        if index not in numbers and number not in taken:
            numbers[index] = number
            taken.add(number)
    spare = _spare_numbers(taken)
    new = {}
    for index, each in typed.items():
        number = numbers[index] if index in numbers else next(spare)
        name = each.name or name_for(shapes[index]) or f"Region {number}"
        new[index] = NewTerritory(number, name, shapes[index].district, asked_for.get(index))
    return new


def name_for(region: "Region") -> str:
    """The name of a territory made from the region. Empty if the file gives it only a number, or nothing."""
    return split_number(region.name).name


def _spare_numbers(taken: Collection[int]) -> Iterator[int]:
    """Those after the highest, and then any gaps."""
    highest = max(taken, default=0)
    numbers = chain(range(highest + 1, limits.TERRITORY_NUMBER + 1), range(1, highest))
    return (number for number in numbers if number not in taken)


def assumptions(
    layer: "Layer", territories: Mapping[int, str], choices: Choices, new: Mapping[int, NewTerritory]
) -> Iterator[str]:
    """Tells of each match, name and number that is not just as the file has it."""
    shapes, labels, matcher = layer.shapes, labels_of(layer), Matcher(territories)
    if renamed := [
        f"{quoted(labels[index])} is #{number} {territories[number]}"
        for index, number in choices.matches.items()
        if not matcher.is_namesake(shapes[index], number)
    ]:
        yield f"Matched though the names differ: {listed(renamed)}."
    if any(shapes[index].district for index in choices.matches):
        yield "The file's districts are used only for new territories."
    if split := [
        f"{quoted(labels[index])} is {territory}"
        for index, territory in new.items()
        if territory.asked_for == territory.number and territory.name != shapes[index].name
    ]:
        yield f"Read as numbered: {listed(split)}."
    if moved := [
        f"{quoted(labels[index])} is #{territory.number}, not #{territory.asked_for}"
        for index, territory in new.items()
        if territory.asked_for not in (None, territory.number)
    ]:
        yield f"Renumbered, because the number is taken: {listed(moved)}."
    if invented := [str(territory) for territory in new.values() if territory.asked_for is None]:
        yield f"Numbered in the file's order, because it gives them no number: {listed(invented)}."
