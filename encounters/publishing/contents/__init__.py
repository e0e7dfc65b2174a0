"""What a website holds, and how each file is drawn. It knows nothing of where they go. Start at `site.py`."""
