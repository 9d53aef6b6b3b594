"""Testing a port: running it, comparing its answers, and finding the rule it got wrong."""
