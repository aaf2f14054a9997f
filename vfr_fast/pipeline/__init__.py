"""The way from a problem to a result. Each module is imported when it is first used."""
