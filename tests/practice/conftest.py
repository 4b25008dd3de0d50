from tests.history.conftest import in_english  # noqa: F401
