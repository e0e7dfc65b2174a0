"""Draws the cells of a row for `_table.html`, more quickly than a loop in the template would."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django_tables2.rows import BoundRow

register = template.Library()


@register.filter
def cells(row: BoundRow) -> SafeString:
    """The `<td>`s of a `SortableTable`'s row. Iterating the row has django-tables2 render each cell."""
    cells = zip(row.table.cell_attrs, row, strict=True)
    return SafeString("".join(f"<td {attrs}>{conditional_escape(content)}</td>" for attrs, content in cells))
