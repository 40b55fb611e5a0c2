"""Tokens, tags and trees."""
