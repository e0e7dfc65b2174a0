"""The one exception that means "no, and here is what to do"."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Refusal(Exception):
    """Input that cannot be accepted. Pages show it by `field`; commands print it with its `code`."""

    def __init__(self, code: str, message: str, field: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


def refusals_of(check: Callable[[Item], None], items: Iterable[Item]) -> list[str]:
    """The message for each item that the check refuses."""
    messages = []
    for item in items:
        try:
            check(item)
        except Refusal as refusal:
            messages.append(refusal.message)
    return messages


def listed(words: Sequence[str], joiner: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short where a sentence could not carry them all."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun, like `1 game` or `2 games`."""
    noun = singular if number == 1 else plural or f"{singular}s"
    return f"{number:,} {noun}"


def quoted(typed: object) -> str:
    """What someone typed, short and printable enough to show back to them."""
    text = "".join(character if character.isprintable() else " " for character in str(typed)[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'
