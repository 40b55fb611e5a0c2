"""Scores from a fine-tuned transformer. Needs the `neural` extra."""
