"""Learners, features and model files."""
