"""The lines and headers of records, for each game to build its notation on."""
