"""Errors, limits and data types that every other package shares."""
