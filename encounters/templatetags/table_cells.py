"""Draws the parts of a table's row, more quickly than a loop in the template would."""

import json

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django_tables2.rows import BoundRow

register = template.Library()

# JSON's own escapes keep these out of an attribute in single quotes, which spares escaping every double one.
UNSAFE_IN_AN_ATTRIBUTE = {ord(character): f"\\u{ord(character):04x}" for character in "'<>&"}


@register.filter
def cells(row: BoundRow) -> SafeString:
    """The `<td>`s of a `SortableTable`'s row. Iterating the row has django-tables2 render each cell."""
    cells = zip(row.table.cell_attrs, row, strict=True)
    return SafeString("".join(f"<td {attrs}>{conditional_escape(content)}</td>" for attrs, content in cells))


@register.filter
def row_data(row: BoundRow) -> SafeString:
    """The attribute by which `published-table.js` sorts and filters a `SortableTable`'s row."""
    data = {"keys": row.table.sort_keys(row.record), "facets": row.table.facets(row.record)}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).translate(UNSAFE_IN_AN_ATTRIBUTE)
    return SafeString(f"data-row='{text}'")
