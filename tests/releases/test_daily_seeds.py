"""What release 2.0 showed stays shown, and its chip boards are counted again."""

from tests.support.releases import RELEASES, copy_of


def test_a_seed_that_2_0_showed_while_its_clock_was_ahead_is_not_dealt_from_again(tmp_path):
    site = copy_of(RELEASES[1], tmp_path)
    # As a clock that stood on 2 January 2999 leaves them. It showed the first of these.
    for day, drawn in (
        ("2999-01-01", "2025-01-01"),
        ("2999-01-02", "2025-01-01"),
        ("2999-01-03", "2999-01-02"),
    ):
        site.sql(
            "INSERT INTO games_dailydeal (day, server_seed, committed_at, hard_nets) VALUES (?, ?, ?, '[]')",
            *(day, "0" * 64, f"{drawn} 03:00:00"),
        )
    assert site.manage("migrate").returncode == 0
    deals = site.sql("SELECT shown, played FROM games_dailydeal ORDER BY day")
    assert deals == [(1, 1), (1, 0), (1, 0), (0, 0), (0, 0)]
    # Everyone in that database is provisional.
    best = "max(chips), max(chips - from_leavers - from_provisional)"
    [(won, counted)] = site.sql(f"SELECT {best} FROM games_standing WHERE scope = 'ranked'")
    assert won > 0 >= counted
