"""One function for each thing that a person can do to a campaign, its roster or its accounts.

A service takes a `Writer`, then plain values and numbers: never a request, and never a row that was loaded
before the lock. It returns an `Outcome` or raises a `Refusal`. Only `perform.perform` calls one.
"""
