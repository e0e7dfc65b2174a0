"""Reading a club's files and pastes into a campaign."""
