"""Whichever call to the disk fails, the game loses nothing and says what is true."""

import pytest


@pytest.mark.parametrize("fault", ["once", "lasting", "full"])
@pytest.mark.parametrize(("is_new", "is_network"), [(True, False), (False, False), (False, True)])
def test_a_failure_at_any_step_loses_nothing(on_failing_disk, fault, is_new, is_network):
    calls = set(on_failing_disk("store_runs", "fail_each_step", fault, is_new, is_network).split())
    assert "pwrite64" in calls
    assert fault == "full" or {"open64", "pread64", "lock", "unlink", "close"} <= calls


def test_two_windows_save_in_a_folder_without_shared_memory(on_failing_disk):
    assert on_failing_disk("store_runs", "share_a_network_folder") == "a b c old\n"
