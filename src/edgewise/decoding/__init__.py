"""Best path, order and tree over plain arrays."""
