class Counter:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.value = 0

    def add(self, amount: int) -> None:
        self.value += amount
        if amount < 0 or self.value > self.limit:
            raise ValueError
