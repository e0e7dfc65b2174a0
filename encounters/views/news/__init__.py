"""The campaign's newspaper: notices, recaps and the story."""
