"""The few CSS properties that decide whether an SVG element is seen, and whether it is filled.

Only selectors made of tags, classes and ids are followed, which is all that drawing programs write.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from campaign.refusal import Refusal
from territories.geometry.svg_shapes import NUMBER, local_name

PROPERTIES = ("display", "visibility", "opacity", "fill", "fill-opacity", "font-size")
UNDISPLAYED = re.compile(r"display:\s*none")
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
COMPOUND = re.compile(r"(\*|[a-zA-Z][\w-]*+)?((?:[.#][\w-]++)*+)")
# A colour whose alpha is zero, once its spaces are removed.
CLEAR_COLOUR = re.compile(r"#[0-9a-f]{3}0|#[0-9a-f]{6}00|(?:rgb|hsl)a?\((?:(?:[^,]*+,){3}|[^/]*+/)[0.]++%?\)")
# Rules inside these at-rules apply to a drawing on a screen.
ON_SCREEN = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)|@layer[\w\s-]*")
FONT_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
LONGEST_SELECTOR = 300
# Matching may take this many steps for each element and each rule, so that its time stays linear.
STEPS_EACH = 200


class Declared(NamedTuple):
    """A property's value, ordered so that the greatest wins the cascade."""

    is_important: bool
    specificity: tuple[int, ...]
    order: int
    value: str


class Step(NamedTuple):
    """One part of a selector, like `path.land`."""

    # Its tag, `.class`es and `#id`, all of which an element must have.
    keys: frozenset[str]
    # Whether a `>` follows it.
    is_parent: bool


class Style(NamedTuple):
    """How an element is drawn, with what it inherits."""

    # By `display` or `opacity`, which nothing inside the element can undo.
    is_removed: bool = False
    is_invisible: bool = False
    # Empty where the file gives none.
    fill: str = ""
    has_clear_fill: bool = False
    font_size: float = 16

    @property
    def is_hidden(self) -> bool:
        return self.is_removed or self.is_invisible

    @property
    def is_filled(self) -> bool:
        is_clear = self.fill in ("none", "transparent") or CLEAR_COLOUR.fullmatch(self.fill.replace(" ", ""))
        return not (is_clear or self.has_clear_fill)


class Stylesheet:
    """All of a file's `<style>` elements."""

    def __init__(self, root: Element) -> None:
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._keys = {element: _keys_of(element) for element in root.iter()}
        # Each selector is filed under one key of its last step.
        self._rules: dict[str, dict[tuple[Step, ...], dict[str, Declared]]] = defaultdict(dict)
        self._own: dict[Element, dict[str, str]] = {}
        self._steps_left = STEPS_EACH * len(self._keys)
        # The selectors that would hide something, but are not of a kind that is followed.
        self.not_followed: list[str] = []
        sheets = ("".join(each.itertext()) for each in root.iter() if _is_stylesheet(each))
        for order, (selectors, body) in enumerate(rule for sheet in sheets for rule in _rules(sheet)):
            self._add(selectors, body, order)

    def style_of(self, element: Element, inherited: Style) -> Style:
        if element not in self._own:
            self._own[element] = self._cascade(element)
        own, style = self._own[element], inherited
        if own.get("display") == "none" or _is_zero(own.get("opacity", "")):
            style = style._replace(is_removed=True)
        if "visibility" in own:
            style = style._replace(is_invisible=own["visibility"] in ("hidden", "collapse"))
        if "fill" in own:
            style = style._replace(fill=own["fill"])
        if "fill-opacity" in own:
            style = style._replace(has_clear_fill=_is_zero(own["fill-opacity"]))
        if "font-size" in own:
            style = style._replace(
                font_size=abs(length(own["font-size"], style.font_size)) or style.font_size
            )
        return style

    def _add(self, selectors: str, body: str, order: int) -> None:
        declarations = _declarations(body, order)
        hides = bool(UNDISPLAYED.search(body))
        for selector in map(str.strip, selectors.split(",") if declarations else ()):
            if not (steps := _steps(selector)):
                self.not_followed += [selector] if hides else []
                continue
            self._steps_left += STEPS_EACH
            marks = [key[0] for step in steps for key in step.keys]
            specificity = (0, marks.count("#"), marks.count("."), len(marks))
            filed_under = min(steps[-1].keys, default="*")
            kept = self._rules[filed_under].setdefault(steps, {})
            _keep_winners(
                kept, {n: each._replace(specificity=specificity) for n, each in declarations.items()}
            )

    def _cascade(self, element: Element) -> dict[str, str]:
        """The values that are set on the element itself: by attributes, then rules, then its `style`."""
        winners = {
            name: Declared(False, (), 0, value.strip().lower())
            for name in PROPERTIES
            if (value := element.get(name))
        }
        for key in ("*", *self._keys[element]):
            for steps, declarations in self._rules.get(key, {}).items():
                if self._matches(steps, element):
                    _keep_winners(winners, declarations)
        _keep_winners(winners, _declarations(COMMENT.sub("", element.get("style", "")), 0))
        return {name: each.value for name, each in winners.items() if each.value not in ("inherit", "unset")}

    def _matches(self, steps: tuple[Step, ...], element: Element) -> bool:
        """Climbs from the element, keeping the index of each step that the next ancestor could match."""
        awaited = {len(steps) - 1}
        current: Element | None = element
        while awaited and current is not None:
            self._steps_left -= len(awaited)
            if self._steps_left < 0:
                raise Refusal("limit", "its stylesheet is too intricate to follow. Save it as plain SVG.")
            met = {index for index in awaited if steps[index].keys <= self._keys[current]}
            if 0 in met:
                return True
            may_be_higher = {
                index for index in awaited if index < len(steps) - 1 and not steps[index].is_parent
            }
            awaited = may_be_higher | {index - 1 for index in met}
            current = self._parents.get(current)
        return False


def length(text: str, font_size: float) -> float:
    """The first length in the text, in user units. 0 if there is none."""
    if not (found := NUMBER.search(text)):
        return 0
    unit = text[found.end() : found.end() + 2].strip(" ,")
    return float(found[0]) * {**FONT_UNITS, "em": font_size, "%": font_size / 100}.get(unit, 1)


def _is_stylesheet(element: Element) -> bool:
    return local_name(element.tag) == "style" and element.get("media") != "print" and not len(element)


def _keys_of(element: Element) -> frozenset[str]:
    classes = (f".{name}" for name in element.get("class", "").split())
    return frozenset([local_name(element.tag), f"#{element.get('id', '')}", *classes])


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """The selectors and the body of each rule that applies on a screen."""
    # What came before the brace of each open block that applies, and how many others are open.
    preludes: list[str] = []
    skipped_depth = 0
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", COMMENT.sub("", sheet)):
        if brace == "{":
            prelude = text.rpartition(";")[2].strip()
            if skipped_depth or (prelude.startswith("@") and not ON_SCREEN.fullmatch(prelude)):
                skipped_depth += 1
            else:
                preludes.append(prelude)
        elif skipped_depth:
            skipped_depth -= 1
        elif preludes:
            yield preludes.pop(), text


def _declarations(body: str, order: int) -> dict[str, Declared]:
    """As they rank in a `style` attribute."""
    declared: dict[str, Declared] = {}
    for declaration in body.lower().split(";"):
        name, _, rest = declaration.partition(":")
        value, important, _ = rest.partition("!")
        name, value = name.strip(), value.strip()[:LONGEST_SELECTOR]
        is_outranked = name in declared and declared[name].is_important and not important
        if name in PROPERTIES and value and not is_outranked:
            declared[name] = Declared(bool(important), (1,), order, value)
    return declared


def _keep_winners(winners: dict[str, Declared], rivals: Mapping[str, Declared]) -> None:
    for name, rival in rivals.items():
        winners[name] = max(winners.get(name, rival), rival)


def _steps(selector: str) -> tuple[Step, ...]:
    """Empty for a selector that is not followed."""
    steps: list[Step] = []
    for part in selector.replace(">", " > ").split() if len(selector) <= LONGEST_SELECTOR else ():
        if part == ">" and steps:
            steps[-1] = steps[-1]._replace(is_parent=True)
        elif found := COMPOUND.fullmatch(part):
            keys = {found[1], *re.findall(r"[.#][\w-]+", found[2])} - {None, "*"}
            steps.append(Step(frozenset(keys), is_parent=False))
        else:
            return ()
    return tuple(steps)


def _is_zero(value: str) -> bool:
    return bool(NUMBER.match(value)) and length(value, 1) <= 0
