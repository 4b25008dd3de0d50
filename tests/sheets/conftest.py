from tests.support.still_time import traveller, wait  # noqa: F401
