"""Asking whether rows could be deleted, without deleting them."""

from collections.abc import Sequence

from django.db.models import RESTRICT, ForeignObjectRel, Model

from encounters.ledger.derive import batches


def is_part_of_history(row: Model) -> bool:
    """Whether an entry, a revision or anything else that must be kept refers to this row. It only reads."""
    return bool(named_by_history([row]))


def named_by_history(rows: Sequence[Model]) -> set[int]:
    """The keys of those that are part of the history. They are all Masters, all players or all territories."""
    named: set[int] = set()
    for relation in rows[0]._meta.get_fields(include_hidden=True) if rows else ():
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is RESTRICT:
            column, referring = relation.field.name, relation.field.model._base_manager.order_by()
            for batch in batches(row.pk for row in rows if row.pk not in named):
                named.update(
                    referring.filter(**{f"{column}__in": batch}).values_list(column, flat=True).distinct()
                )
    return named
