"""Putting a website's files in a folder, a git remote or a zip. Start at `publish.py`."""
