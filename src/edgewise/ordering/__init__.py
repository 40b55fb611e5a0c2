"""Put the units of a procedure in order."""
