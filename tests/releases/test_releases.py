"""What a release stored never changes, and its records are still read as they were then."""

import pytest

from games import rules
from tests.support.releases import RELEASES, checksums_file, checksums_of, records_of

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_its_records_get_the_same_results_and_still_verify(release):
    assert len(records_of(release)) > 10
    for record in records_of(release):
        assert rules.referee(record) == (record["result"] or {"winner": None})
        rules.verify_deal(rules.Record.from_json(record))


def test_its_files_and_its_migrations_are_as_it_left_them(release):
    assert checksums_of(release).splitlines() == checksums_file(release).read_text().splitlines()
