"""The `wrong.py` of the step being audited is imported under this name."""

from known_candidates import Units, Values

def _step_on(values: Values, units: Units) -> object: ...
