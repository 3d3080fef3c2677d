"""The Gymnasium environments, held to Gymnasium's checker and to Game."""

import random
import warnings

import pytest

import lamplighter
from lamplighter import Game, Puzzle
from tests.support import reference
from tests.support.random_boards import random_record, record_of_size

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

from lamplighter import _episode_puzzles  # noqa: E402
from lamplighter.gym import PLANES  # noqa: E402

ID = "lamplighter.gym:Akari-v0"
SMALL = {"grid": ["..2.", ".#..", "...0"]}
SOLUTION = [0, 3, 6, 9]


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_gymnasiums_checker_has_nothing_to_say(variant):
    env = gymnasium.make(ID, variant=variant, size=(7, 8), judge_moves=True, shaping=1)
    with warnings.catch_warnings(action="error"):
        check_env(env.unwrapped)


def planes_of(game):
    puzzle, light = game.puzzle, game.lighting
    order = [*dict.fromkeys(n for row in puzzle.regions or () for n in row if n is not None)]

    def cell(r, c):
        region = puzzle.regions and puzzle.regions[r][c]
        values = {
            "open": puzzle.is_open(r, c),
            "bulb": game.marks[r][c] == "*",
            "lit": light.is_lit(r, c),
            "clash": light.is_clashing(r, c),
            "number": int(puzzle.grid[r][c]) if puzzle.grid[r][c].isdigit() else None,
            "row_total": puzzle.row_totals and puzzle.row_totals[r],
            "column_total": puzzle.column_totals and puzzle.column_totals[c],
            "region": None if region is None else order.index(region),
            "region_total": None if region is None else puzzle.region_total(region),
        }
        return [-1 if values[name] is None else values[name] for name in PLANES]

    cells = [[cell(r, c) for c in range(puzzle.columns)] for r in range(puzzle.rows)]
    return np.transpose(cells, (2, 0, 1))


def mask_of(game):
    counts = zip(game.puzzle.counts, game.lighting.count_states, strict=True)
    full = {cell for count, state in counts if state in ("met", "over") for cell in count.cells}
    return [
        mark == "*" or (mark == "." and not game.lighting.is_lit(r, c) and (r, c) not in full)
        for r, row in enumerate(game.marks)
        for c, mark in enumerate(row)
    ]


@pytest.mark.parametrize(("rows", "columns"), [(2, 3), (4, 4), (7, 6), (1, 70), (67, 2)])
def test_every_step_agrees_with_game(rows, columns):
    rng = random.Random(rows)
    records = [record_of_size(rng, rows, columns, marks=False) for _ in range(60)]
    envs = gymnasium.make_vec(ID, num_envs=6, source=records, max_steps=12)
    envs.reset(seed=0)
    games, variants, ended, wins = envs.games, set(), [False] * 6, 0
    for _ in range(80 if rows * columns < 50 else 26):
        masks = [mask_of(game) for game in games]
        weights = [[0.02 + allowed for allowed in mask] for mask in masks]
        actions = [rng.choices(range(rows * columns), each)[0] for each in weights]
        planes, rewards, terminated, truncated, info = envs.step(actions)
        assert planes in envs.observation_space
        for at, cell in enumerate(divmod(action, columns) for action in actions):
            if ended[at]:
                games[at] = Game(envs.games[at].puzzle)
            elif games[at].puzzle.is_open(*cell):
                games[at].toggle_bulb(*cell)
            assert (planes[at] == planes_of(games[at])).all()
            assert info["action_mask"][at].tolist() == mask_of(games[at])
            assert rewards[at] == terminated[at] == (games[at].is_complete and not ended[at])
            variants.add(games[at].puzzle.variant)
        ended, wins = terminated | truncated, wins + terminated.sum()
    assert len(variants) >= 3
    assert wins or rows > 4 or columns > 4


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_resets_as_gymnasiums_own_does(mode):
    keywords = {"source": {"grid": ["..", ".1"]}, "max_steps": 4, "shaping": 1, "judge_moves": True}
    ours = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **keywords)
    theirs = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **keywords)
    assert data_equivalence(ours.reset(seed=0), theirs.reset(seed=0))

    def given(info):
        """Each value that its mask vouches for."""
        return {
            key: given(value) if isinstance(value, dict) else [*value[info[f"_{key}"]]]
            for key, value in info.items()
            if key[0] != "_" and info[f"_{key}"].any()
        }

    for actions in np.random.default_rng(0).integers(4, size=(60, 5)):
        (*found, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(found, expected)
        if mode is AutoresetMode.SAME_STEP and "move" in info:
            info["_move"] &= ~(found[2] | found[3])  # we also tell the move that ended an episode
        assert data_equivalence(given(info), given(their_info))
        if mode is AutoresetMode.DISABLED and (ended := found[2] | found[3]).any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            planes = [envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)]
            assert data_equivalence(*planes)


def test_a_move_is_judged_by_all_the_solutions():
    rng, kinds = random.Random(1), set()
    for _ in range(150):
        record = random_record(rng, 4, marks=False)
        env, solutions = (
            gymnasium.make(ID, source=record, judge_moves=True),
            reference.completions(record),
        )
        env.reset()
        bulbs, columns = set(), len(record["grid"][0])
        for _ in range(2):
            action = rng.randrange(env.action_space.n)
            before = [solution for solution in solutions if bulbs <= solution]
            placed = {divmod(action, columns)} & reference.cells_with(record["grid"], ".")
            bulbs ^= placed
            after = [solution for solution in solutions if bulbs <= solution]
            *_, terminated, _, info = env.step(action)
            if after:
                expected = "forced" if placed & bulbs and before == after else "harmless"
            else:
                expected = "fatal" if before else "lost"
            assert info["move"] == expected
            kinds.add((expected, len(solutions) > 1))
            if terminated:
                break
    assert kinds >= {(kind, True) for kind in ("forced", "harmless", "fatal", "lost")}


def test_a_move_is_unknown_when_the_search_runs_out():
    env = gymnasium.make(ID, source={"grid": ["." * 9] * 9}, judge_moves=True, budget=0)
    env.reset()
    assert env.step(0)[4]["move"] == "unknown"


def test_going_round_in_circles_earns_nothing():
    env = gymnasium.make(ID, source=SMALL, shaping=0.5, max_steps=99)
    env.reset()
    rewards = [env.step(action)[1] for action in [0, 1, 8, 0, 8, 1] * 3]
    assert rewards[0] > 0 > rewards[1]
    assert sum(rewards) == pytest.approx(0)
    steps = [env.step(action) for action in SOLUTION]
    assert sum(step[1] for step in steps) == pytest.approx(1.5)
    assert [step[2] for step in steps] == [False, False, False, True]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def puzzles_played(envs, seed, episodes):
    envs.reset(seed=seed)
    played = []
    for _ in range(episodes):
        played += [game.puzzle for game in envs.games]
        envs.reset()
    return played


def test_a_seed_decides_the_puzzles_and_new_ones_keep_coming(monkeypatch):
    made, make = [], _episode_puzzles.make_puzzle
    monkeypatch.setattr(_episode_puzzles, "make_puzzle", lambda *a: made.append(a) or make(*a))
    envs = gymnasium.make_vec(ID, 4, size=(7, 9), difficulty="medium", plays=4)
    played = puzzles_played(envs, 1, 20)
    assert len(made) - 4 == len({puzzle.canonical_fingerprint for puzzle in played}) == 80 // 4
    assert len({puzzle.fingerprint for puzzle in played}) == 80
    assert {lamplighter.grade(puzzle).difficulty for puzzle in played} == {"medium"}
    assert puzzles_played(envs, 1, 20) == played
    assert not {*puzzles_played(envs, 5, 20)} & {*played}


@pytest.mark.parametrize("seed", [3, [7, 2, 7]])
def test_seeds_give_each_board_what_gymnasiums_own_vector_gives_it(seed):
    ours, theirs = (gymnasium.make_vec(ID, 3, mode, size=7, plays=2) for mode in (None, "sync"))
    for each in (seed, None, None, [None, 9, None]):
        assert data_equivalence(ours.reset(seed=each), theirs.reset(seed=each))
    with pytest.raises(ValueError, match="3 boards need as many seeds"):
        ours.reset(seed=[1, 2])


def test_a_pandas_table_is_a_source():
    records = [SMALL, {"grid": ["....", "....", "...#"], "row_totals": [1, 1, None]}]
    envs = gymnasium.make_vec(ID, 40, source=pytest.importorskip("pandas").DataFrame(records))
    envs.reset(seed=0)
    assert {game.puzzle for game in envs.games} == {*map(Puzzle.from_dict, records)}


def test_one_environment_has_a_new_puzzle_for_every_episode():
    env = gymnasium.make(ID, size=7)
    assert len({env.reset(seed=None if n else 0)[0].tobytes() for n in range(30)}) == 30


def test_a_source_of_many_sizes_is_padded_and_keeps_its_solutions():
    rng = random.Random(3)
    records = [random_record(rng, 4, marks=False) for _ in range(40)]
    env = gymnasium.make(ID, source=["4x3:b2bBe0", *map(Puzzle.from_dict, records)])
    assert env.observation_space.shape == (len(PLANES), 4, 4)
    for record in records:
        env.reset(options={"puzzle": record})
        count = env.unwrapped.game.count_solutions().count
        assert count == len(reference.completions(record))


def test_text_shows_the_bulbs_and_their_light():
    env = gymnasium.make(ID, source=SMALL, render_mode="ansi")
    env.reset()
    env.step(0)
    assert env.render().splitlines()[1] == "  │░●░░░░█2█ · │"


def test_pictures_show_each_board_as_it_stands():
    envs = gymnasium.make_vec(ID, 2, source=SMALL, render_mode="rgb_array")
    envs.reset()
    envs.step([0, 2])
    lit, bare = envs.render()
    assert np.array_equal(bare, lamplighter.to_rgb(SMALL))
    assert lit.shape == bare.shape
    assert (lit != bare).any()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"variant": "hex"}, "variant"),
        ({"size": "10x10"}, "size is a number"),
        ({"size": 0}, "size must be at least 1"),
        ({"plays": 0}, "plays must be at least 1"),
        ({"source": []}, "no puzzles"),
        ({"source": SMALL, "size": 3}, "is 3x4, and does not fit"),
        ({"source": SMALL, "difficulty": "hard"}, "not for a source"),
        ({"source": SMALL, "size": 200}, "32767 cells"),
        ({"render_mode": "human"}, "render_mode"),
    ],
)
def test_a_wrong_keyword_is_named(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make_vec(ID, 2, **keywords)


@pytest.mark.parametrize("actions", [[0], [0, 12], [-1, 0], [0.0, 1.0], [[0, 1]]])
def test_a_wrong_action_changes_no_board(actions):
    envs = gymnasium.make_vec(ID, 2, source=SMALL)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(ValueError, match="action"):
        envs.step(actions)
    assert not any(game.has_marks for game in envs.games)
