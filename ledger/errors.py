class LedgerError(Exception):
    """A posting was refused. Nothing was written, and the caller's transaction is still usable."""


class InsufficientFunds(LedgerError):
    def __init__(self, account_id: int, balance: int, needed: int) -> None:
        super().__init__(account_id, balance, needed)
        self.account_id = account_id
        self.balance = balance
        self.needed = needed

    def __str__(self) -> str:
        return f"Account {self.account_id} holds {self.balance} chips and needs {self.needed}."


class UnknownAccount(LedgerError):
    pass


class NotReversible(LedgerError):
    pass
