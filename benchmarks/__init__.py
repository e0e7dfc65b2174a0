"""Measurements. Each time is a ratio to a bare Django view, taken in the same run."""
