"""Archives of one campaign, and backups of the whole site. `docs/backups.md` describes the format."""
