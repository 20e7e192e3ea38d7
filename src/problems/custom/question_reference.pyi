"""The teacher's reference file is imported under this name, and its function is `_function`."""

from typing import Any

def _function(*args: Any) -> Any: ...
