"""The settings of the question being audited. board_rules.rs generates the real module."""

HEIGHT: int
WIDTH: int
DIAGONAL: bool
UNIQUE: bool
