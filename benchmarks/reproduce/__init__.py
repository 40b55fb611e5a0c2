"""The event-ordering paper (Abend, Cohen and Steedman 2015), from the raw archive."""
