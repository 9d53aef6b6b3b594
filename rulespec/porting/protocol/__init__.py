"""The port protocol: what can be asked of a port, and what the reference answers."""
