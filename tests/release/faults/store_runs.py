"""Runs of the game's store on a failing disk."""

import errno
import shutil
from contextlib import closing
from itertools import count

from lamplighter.frontends.desktop.player import database
from lamplighter.frontends.desktop.player.store import GameResult, Store
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from tests.release.faults import disk

RESULT = GameResult("new", "classic", 1, 2, "easy", 3.0, 0, 1e9)
FAULTS = {
    "once": (1, errno.EIO),
    "lasting": (disk.FOR_GOOD, errno.EIO),
    "full": (disk.FOR_GOOD, errno.ENOSPC),
}


def save(store, name):
    store.save(Writer(Kind.GAME, name), {})


def games_in(store):
    return {name for name, *_ in store.game_summaries()}


def held_in(folder):
    with closing(Store(folder)) as store:
        assert store.take_notice() == ""
        return games_in(store), store.results()


def killed_copy(folder, copy):
    """Copy a store as a kill would leave it, with its last move still in the log."""
    with closing(Store(folder)) as store:
        save(store, "old")
        shutil.copytree(folder, copy)


def fail_each_step(root, fault, is_new, is_network):
    """Print the call that failed at each step of opening, saving and closing."""
    database._LOCK_WAIT_SECONDS = 0
    if not is_new:
        killed_copy(root / "played", root / "killed")
    earlier = set() if is_new else {"old"}
    disk.setting("lacks_shared_memory").value = is_network
    disk.watch(folder := root / "home")
    for step in count():
        shutil.rmtree(folder, ignore_errors=True)
        if not is_new:
            shutil.copytree(root / "killed", folder)
        with disk.failing(step, *FAULTS[fault]):
            store = Store(folder)
            save(store, "new")
            store.add_result(RESULT)
            notice, is_said_to_be_saved = store.take_notice(), store.can_save
            shown = games_in(store)
            if is_closed := store.can_save:
                store.close()
        if not (call := disk.failed_call()):
            return
        print(call, flush=True)
        assert is_said_to_be_saved == (notice == ""), notice
        assert "damaged" not in notice
        assert shown == earlier | {"new"} or fault == "lasting", shown  # which stops reads too
        if not is_closed:
            store.take_notice()
            store.catch_up()
            assert store.can_save
            assert "works again" in store.take_notice()
        assert held_in(folder) == (earlier | {"new"}, [RESULT])
        if not is_closed:
            store.close()


def share_a_network_folder(root):
    killed_copy(root / "played", folder := root / "home")
    disk.setting("lacks_shared_memory").value = True
    disk.watch(folder)
    with closing(Store(folder)) as first, closing(Store(folder)) as second:
        for store, name in ((first, "a"), (second, "b"), (first, "c")):
            save(store, name)
            assert (store.can_save, store.take_notice()) == (True, "")
    assert held_in(folder)[0] == {"old", "a", "b", "c"}
    disk.setting("lacks_shared_memory").value = False
    print(*sorted(held_in(folder)[0]))
