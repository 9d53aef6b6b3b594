"""The theorems about Forfort."""
