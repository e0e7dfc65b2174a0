"""A campaign's map: storing its shapes, reading them from files, and drawing them."""
