"""The right answer. Keep this file from the students."""


class Counter:
    def __init__(self, limit: int) -> None:
        self.limit, self.value = limit, 0

    def add(self, amount: int) -> None:
        if not 0 <= amount <= self.limit - self.value:
            raise ValueError(f"cannot add {amount}")
        self.value += amount
