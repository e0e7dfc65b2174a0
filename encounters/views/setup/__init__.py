"""The organiser's pages for setting a campaign up, and for bringing one in."""
