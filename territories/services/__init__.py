"""One function for each thing that a person can do to the land, its map or the kit. See `campaign.services`."""
