"""The settings of the question being audited. catalogue.rs generates the real module."""

HEIGHT: int
WIDTH: int
DIAGONAL: bool
UNIQUE: bool
