"""A family's language: its messages, dates, words and grammar, all read from one folder of data."""
