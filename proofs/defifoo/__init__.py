"""The theorems about Défifoo Orange."""
