"""The ledger of games and decrees, and everything that is read from it."""

from campaign import moved

moved.install()
