"""Inserting the ledger's rows by the thousand.

`bulk_create` spends several times as long on preparing each value as the database does on storing it, and on SQLite
every writer of every campaign waits meanwhile. Here plain values go to the database as they are.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain, islice
from operator import attrgetter
from typing import Any

from django.db import connection, models

# The most rows in one statement, unless the database allows fewer.
MOST_ROWS = 900
# Both databases take these fields' Python values unchanged.
PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.ForeignKey,
    models.IntegerField,
    models.TextField,
)


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Returns the new primary keys, in order. `columns` are named as in `entry_id`, and get no defaults."""
    by_column = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_column[column] for column in columns]
    adapters = {
        index: cache(partial(field.get_db_prep_save, connection=connection))
        for index, field in enumerate(fields)
        if not isinstance(field, PLAIN_FIELDS)
    }
    quote, width = connection.ops.quote_name, len(fields)
    into = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    one_row = f"({', '.join(['%s'] * width)})"
    size = min(MOST_ROWS, (connection.features.max_query_params or MOST_ROWS * width) // width)

    keys: list[int] = []
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        values = list(chain.from_iterable(batch))
        for index, adapt in adapters.items():
            values[index::width] = map(adapt, values[index::width])
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {into} VALUES {', '.join([one_row] * len(batch))} RETURNING id", values
            )
            # Keys rise in the order of insertion, which SQLite does not promise to return them in.
            keys += sorted(key for (key,) in cursor.fetchall())
    return keys


def insert_models(model: type[models.Model], unsaved: Sequence[models.Model]) -> None:
    """Saves them and gives them their primary keys, as `bulk_create` would.

    No field of the model may be filled in as it is saved, as with `auto_now`, or hold a list or a dictionary.
    """
    columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    keys = insert_rows(model, columns, map(attrgetter(*columns), unsaved))
    for row, key in zip(unsaved, keys, strict=True):
        row.pk = key
        row._state.adding, row._state.db = False, connection.alias
