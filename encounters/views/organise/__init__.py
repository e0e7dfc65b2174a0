"""The organiser's pages for a campaign that is under way."""
