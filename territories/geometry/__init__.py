"""Shapes, and the lettering that fits in them. Nothing here knows Django."""
