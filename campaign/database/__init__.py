"""Whether the database can be used: its folder, its file and its tables.

The settings import this package, so this file must import nothing.
"""
