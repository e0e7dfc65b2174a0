"""Telling a Discord channel the news."""
