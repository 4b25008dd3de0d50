import pytest

pytest.register_assert_rewrite("tests.production.office", "tests.production.office_cases")
