"""The land and its maps. Nothing here knows who holds what."""

from campaign import moved

moved.install()
