"""The campaign's rules. Nothing here knows Django, a database or a page.

A Master is an id and a territory is its number.
"""
