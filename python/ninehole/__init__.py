"""Grades Python exam answers and code golf. Run `ninehole --help` to begin."""
