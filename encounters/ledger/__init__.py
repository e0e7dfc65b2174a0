"""The one write path.

Every function that changes the ledger takes a `Book`, and only `book.commit` hands one out.
"""
