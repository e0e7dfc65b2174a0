"""Club nights: reading them, planning them and changing their tables."""
