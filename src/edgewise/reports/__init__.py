"""Results as text, JSON, DOT and HTML."""
