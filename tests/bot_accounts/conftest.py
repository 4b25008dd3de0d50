import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def fresh_limits_in_english(settings, no_worker):
    settings.LANGUAGE_CODE = "en"
    cache.clear()
