"""Undoing an import of Masters, territories, rulings or a map.

`tracing` compares the campaign before and after an import, and keeps what differs. `taking_back` reverses that,
as far as nothing has since been changed or built on it. An import of results is undone by voiding its games.
"""
