class Counter:
    def __init__(self, limit: int) -> None:
        raise NotImplementedError

    def add(self, amount: int) -> None:
        raise NotImplementedError
