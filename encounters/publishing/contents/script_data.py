"""Data for the reader's scripts. A page opened from disk cannot fetch JSON, so the data is itself a script."""

import json
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


class ScriptData(NamedTuple):
    """What `Published.load` gives a script. A `SafeString` in it is markup, and any other string is plain text."""

    value: object

    def script(self, relink: Callable[[str], str]) -> str:
        """`relink` makes a piece of markup's links lead from the top of the site."""
        # In ASCII, it reads the same whatever encoding a host declares.
        text = json.dumps(_relinked(self.value, relink), separators=(",", ":"))
        return f"Published.deliver({text});\n"


def rendered(template: str, **context: object) -> SafeString:
    """A template as markup for a script, without its indentation."""
    return SafeString(re.sub(r"\n\s*", "\n", render_to_string(template, context)).strip())


def _relinked(value: object, relink: Callable[[str], str]) -> object:
    if isinstance(value, SafeString):
        return relink(value)
    if isinstance(value, Mapping):
        return {key: _relinked(each, relink) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_relinked(each, relink) for each in value]
    return value
