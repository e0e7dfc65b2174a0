"""Keeping a slow calculation from under the lock, when only the service itself can tell what there is to calculate.

The service is run as far as the calculation and taken back, which lets other writers in. Once the answer is known,
the service is run again from its start. An answer is used only for the very same arguments, so none can be stale.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from django.db import connection

from campaign.digests import digest

T = TypeVar("T")

# A service whose arguments other writers keep changing is then run once more, with all of its work under the lock.
MOST_TRIES = 5

_answers: ContextVar[dict[str, Any]] = ContextVar("answers")


class _PutOff(Exception):
    def __init__(self, key: str, calculate: Callable[[], object]) -> None:
        self.key, self.calculate = key, calculate


def outside_the_lock(function: Callable[..., T], *arguments: object) -> T:
    """What a pure function answers. The arguments must be plain values, and hold no key of a row that is new.

    PostgreSQL gives such a row another key when the service is run again.
    """
    answers = _answers.get(None)
    if answers is None:
        return function(*arguments)
    key = digest(function.__module__, function.__qualname__, arguments)
    if key not in answers:
        raise _PutOff(key, partial(function, *arguments))
    answer: T = answers[key]
    return answer


def putting_off(transact: Callable[[], T]) -> T:
    """Runs a whole transaction, and again after each calculation that it asks for with `outside_the_lock`."""
    # A caller with a transaction of its own, such as the admin, would keep the lock meanwhile.
    if connection.in_atomic_block:
        return transact()
    answers: dict[str, Any] = {}
    token = _answers.set(answers)
    try:
        for _ in range(MOST_TRIES):
            try:
                return transact()
            except _PutOff as put_off:
                answers[put_off.key] = put_off.calculate()
    finally:
        _answers.reset(token)
    return transact()
