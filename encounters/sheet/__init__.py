"""The game sheet. It never changes holdings."""
