"""Asking whether a row could be deleted, without deleting it."""

from django.db import router
from django.db.models import Model, RestrictedError
from django.db.models.deletion import Collector


def is_part_of_history(row: Model) -> bool:
    """Whether an entry, a revision or anything else that must be kept refers to this row. It only reads."""
    collector = Collector(using=router.db_for_write(type(row), instance=row), origin=row)
    try:
        collector.collect([row])
    except RestrictedError:
        return True
    return False
