"""The ways in which language models write answers. These texts are model-written."""

import json
import random
import re

import pytest

from lamplighter import Game, Puzzle, generate, score, verify
from lamplighter.engine.interface.drawing import Terminal, draw_board
from tests.support import reference
from tests.support.random_boards import planted_bulbs, random_record

PUZZLES = [
    Puzzle(["..2.", ".#..", "...0"]),
    *generate("classic", 7, 7, "easy", count=3),
    *generate("classic", 12, 11, "medium"),
    *generate("akagram", 6, 8, "easy", count=2),
    *generate("regional", 7, 7, "easy", count=2),
]


class Board:
    """Rows with bulbs, and the ways to write them."""

    def __init__(self, puzzle, rows):
        self.rows, self.game, self.puzzle = rows, Game(puzzle, rows), puzzle
        self.plain, self.blank = "\n".join(rows), "\n".join(puzzle.grid)
        self.bulbs = sorted(reference.cells_with(rows, "*"))

    def cells(self, bulb="*", empty=".", wall="#"):
        return [[{"*": bulb, ".": empty, "#": wall}.get(s, s) for s in row] for row in self.rows]

    def grid(self, *signs, gap="", line="{}", end="\n"):
        rows = enumerate(self.cells(*signs), 1)
        return end.join(line.format(gap.join(row), n=number) for number, row in rows)

    def places(self, form="({}, {})", base=1, gap=", "):
        return gap.join(form.format(r + base, c + base) for r, c in self.bulbs)

    def by_row(self):
        columns = [[str(c + 1) for r, c in self.bulbs if r == n] for n in range(len(self.rows))]
        notes = [f"columns {' and '.join(each)}" if each else "none" for each in columns]
        return "\n".join(f"Row {n}: {note}" for n, note in enumerate(notes, 1))

    def heading(self, form="{}", gap=" "):
        return gap.join(form.format(n + 1) for n in range(self.puzzle.columns))

    def markdown(self, *signs, name="{}"):
        top = f"|   | {self.heading(name, ' | ')} |\n|{':---:|' * (self.puzzle.columns + 1)}\n"
        return top + self.grid(*signs, gap=" | ", line=f"| {name.format('{n}')} | {{}} |")

    def drawing(self, *terminal, **options):
        return draw_board(self.puzzle, self.rows, Terminal(*terminal), **options)

    def boxed(self):
        rule = "+---" * self.puzzle.columns + "+"
        return f"{rule}\n" + self.grid("L", " ", gap=" | ", line="| {} |\n" + rule)


FORMS = {
    "bare": lambda b: b.plain,
    "windows": lambda b: f"Solution:\r\n{b.grid(end=chr(13) + chr(10))}\r\n",
    "spaced": lambda b: b.grid(gap=" "),
    "indented": lambda b: b.grid(gap="  ", line="    {}"),
    "double spaced": lambda b: "Done.\n\n" + b.grid(gap=" ", end="\n\n"),
    "commas": lambda b: b.grid(gap=","),
    "tabs": lambda b: b.grid("B", gap="\t"),
    "slashes": lambda b: f"The answer is {b.grid(end='/')}.",
    "spaced slashes": lambda b: f"Answer: {b.grid(gap=' ', end=' / ')}",
    "one string": lambda b: f"Answer: {b.grid(end='')}",
    "bars": lambda b: b.grid(end="|"),
    "double brackets": lambda b: f"[[{b.plain}]]",
    "ticked": lambda b: b.plain + "\n" + b.grid(line="Row {n}: {} ✓"),
    "words": lambda b: f"The rows are {b.grid(end=' ')} from the top.",
    "code spans": lambda b: f"The rows are {b.grid(line='`{}`', end=', ')}.",
    "code lines": lambda b: b.grid(line="`{}`"),
    "escaped": lambda b: "Solved:\\n" + b.grid(end="\\n"),
    "html": lambda b: f"<pre>{b.grid(end='<br>')}</pre>",
    "fence": lambda b: f"Here you go:\n```\n{b.plain}\n```\nEvery cell is lit.",
    "named fence": lambda b: f"```text\n{b.grid(gap=' ')}\n```",
    "between rules": lambda b: f"Done.\n-----\n{b.plain}\n=====",
    "quoted": lambda b: b.grid(line="> {}"),
    "bullets": lambda b: b.grid("L", line="- {}"),
    "numbered": lambda b: b.grid(line="{n}. {}"),
    "labelled": lambda b: b.grid(gap=" ", line="Row {n}: {}"),
    "bold labels": lambda b: b.grid(gap=" ", line="- **Row {n}:** `{}`"),
    "short labels": lambda b: b.grid(line="r{n} {}"),
    "comments": lambda b: b.grid(gap=" ", line="{}   <- row {n} is lit"),
    "headings": lambda b: f"   {b.heading()}\n" + b.grid(gap=" ", line="{n:2} {}"),
    "headings and bar": lambda b: f"    {b.heading()}\n" + b.grid(gap=" ", line="{n:2} | {}"),
    "tags": lambda b: f"<answer>\n{b.plain}\n</answer>",
    "tight tags": lambda b: f"So <answer>{b.plain}</answer> it is, in <answer></answer> tags.",
    "unclosed tag": lambda b: f"<ANSWER>\n{b.plain}",
    "heading": lambda b: f"## Final Answer\n\n{b.plain}",
    "bold heading": lambda b: f"**Final answer:**\n{b.plain}\n\nThis is my final answer.",
    "heading after": lambda b: f"So:\n{b.plain}\n\nFinal answer: the grid above.",
    "boxed": lambda b: f"$\\boxed{{{b.grid(end='/')}}}$",
    "boxed array": lambda b: (
        "\\[\n\\boxed{\\begin{array}{cccc}\n"
        + b.grid("\\text{L}", "\\cdot", "\\#", gap=" & ", end=" \\\\\n")
        + "\n\\end{array}}\n\\]"
    ),
    "boxed places": lambda b: f"The final answer is $\\boxed{{{b.places()}}}$",
    "markdown": lambda b: b.markdown(),
    "markdown in bold": lambda b: b.markdown("**B**", " ", "■", name="**{}**"),
    "markdown with names": lambda b: b.markdown("\\*", name="C{}").replace("\n| C", "\n| R"),
    "markdown without labels": lambda b: re.sub(
        r"\n", "\n" + "|---" * b.puzzle.columns + "|\n", b.grid(gap="|", line="|{}|"), count=1
    ),
    "boxes": lambda b: b.boxed(),
    "our drawing": lambda b: f"Solved:\n{b.drawing()}",
    "our drawing in ascii": lambda b: b.drawing("ascii"),
    "our drawing in colour": lambda b: b.drawing("utf-8", True),
    "our drawing lit": lambda b: b.drawing(lit=b.game.lighting.flags, has_coordinates=True),
    "our ascii lit": lambda b: b.drawing("ascii", lit=b.game.lighting.flags, highlights=b.bulbs),
    **{f"bulb {sign}": lambda b, sign=sign: b.grid(sign) for sign in "LBOoX@●○★💡"},
    "emoji": lambda b: b.grid("💡", "⬜", "⬛").replace("2", "2\ufe0f\u20e3"),
    "other walls": lambda b: b.grid("L", "_", "X", gap=" "),
    "black and white": lambda b: b.grid("L", "W", "B", gap=" "),
    "no numbers": lambda b: re.sub(r"\d", "#", b.plain),
    "crosses": lambda b: b.grid("*", "x"),
    "lit as plus": lambda b: b.grid("B", "+"),
    "lit as dash": lambda b: "Solved:\n" + b.grid("@", "-"),
    "lit as star": lambda b: b.grid("L", "*", gap=" "),
    "lit as L": lambda b: b.grid("B", "L", gap=" "),
    "json rows": lambda b: json.dumps(b.rows),
    "json escapes": lambda b: json.dumps(b.cells("💡")),
    "json cells": lambda b: f"Answer: {json.dumps(b.cells('L'))}",
    "json indented": lambda b: f"```json\n{json.dumps(b.cells(), indent=2)}\n```",
    "json object": lambda b: json.dumps({"answer": b.cells("●"), "notes": "at (1, 1), (2, 2)"}),
    "json in prose": lambda b: f"Result: {json.dumps({'grid': b.puzzle.grid, 'solution': b.rows})}",
    "json text": lambda b: json.dumps({"reasoning": "Easy.", "final_answer": b.plain}),
    "python": lambda b: f"solution = {b.cells()}",
    "unquoted lists": lambda b: b.grid("B", gap=", ", line="[{}]"),
    "ones": lambda b: str([[int(cell == "*") for cell in row] for row in b.rows]),
    "pairs from 1": lambda b: f"Place bulbs at {b.places()}.",
    "pairs from 0": lambda b: f"Bulbs: {b.places(base=0)}",
    "pairs said to be from 0": lambda b: f"Bulbs (0-indexed): {b.places('({},{})', 0)}",
    "pairs then their base": lambda b: f"The answer is {b.places()} (1-based).",
    "pairs as x and y": lambda b: f"As (x, y), the bulbs are: {b.places('({1}, {0})')}",
    "json pairs": lambda b: f"[{b.places('[{}, {}]', 0)}]",
    "json pairs indented": lambda b: "So:\n" + json.dumps({"bulbs": b.bulbs}, indent=1),
    "json places": lambda b: json.dumps([{"row": r + 1, "col": c + 1} for r, c in b.bulbs]),
    "pairs in lines": lambda b: "Bulbs:\n" + b.places("{},{}", gap="\n"),
    "pairs in bullets": lambda b: "The solution:\n" + b.places("- Bulb at ({}, {})", gap="\n"),
    "pairs in a sentence": lambda b: f"After all checks, bulbs at {b.places()} light every cell.",
    "pairs in a table": lambda b: "| Row | Col |\n|---|---|\n" + b.places("| {} | {} |", gap="\n"),
    "pairs with semicolons": lambda b: b.places("{},{}", gap="; "),
    "r1c2": lambda b: f"The lanterns go on {b.places('r{}c{}')}.",
    "R1C2": lambda b: b.places("R{}C{}", gap=" "),
    "in words": lambda b: "Bulbs:\n" + b.places("1. Row {}, Column {}", gap="\n"),
    "rows in bold": lambda b: b.grid(line="**{}**"),
    "spaced rows in bold": lambda b: b.grid("L", gap=" ", line="Row {n}: **{}**"),
    "python with comments": lambda b: (
        "board = [\n" + "".join(f"  {row},  # row {n}\n" for n, row in enumerate(b.cells())) + "]"
    ),
    "letters for columns": lambda b: (
        "Lamps: " + ", ".join(f"{chr(65 + c)}{r + 1}" for r, c in b.bulbs)
    ),
    "letters for rows": lambda b: (
        "Rows are lettered. Lamps: " + " ".join(f"{chr(97 + r)}{c + 1}" for r, c in b.bulbs)
    ),
    "columns of each row": lambda b: f"The bulbs:\n{b.by_row()}",
    "items by region": lambda b: b.places("* Courtyard K: ({}, {})", gap="\n"),
    "items with notes": lambda b: "Bulbs:\n" + b.places("1. ({},{}): covers (1,2)", gap="\n"),
    "two lists": lambda b: (
        "Sure bulbs: " + b.places(base=0).replace("), ", "). The other bulbs are ", 1)
    ),
    "boxed count": lambda b: f"{b.plain}\nThat makes $\\boxed{{{len(b.bulbs)}}}$ bulbs.",
    "list of rows": lambda b: b.cells("L"),
    "list of pairs": lambda b: b.bulbs,
}
SETTINGS = {
    "after the puzzle": "The puzzle is:\n```\n{blank}\n```\n\n{answer}",
    "before the puzzle": "{answer}\n\nThe original puzzle was:\n\n{blank}",
    "after an attempt": "Let me try:\n```\n{other}\n```\nNo, (1, 2) is dark. Again.\n\n{answer}",
    "after a list": "Try bulbs at {others}.\nThat fails. Once more.\n\n{answer}",
    "after thinking": "<think>\n<answer>{other}</answer>\n</think>\n{answer}",
    "before an old attempt": "{answer}\n\nFor comparison, my first attempt was:\n{other}",
    "after a withdrawn tag": "<answer>{others}</answer> My mistake.\n\n{answer}",
    "after a withdrawn heading": "Final answer:\n{other}\nThat isn't valid.\n\n{answer}",
    "before a bad alternative": "{answer}\n\nOne alternative that fails is:\n{other}",
    "before faults denied": "{answer}\n\nThere are no conflicts. Let me know what to change.",
    "before a check": (
        "{answer}\n\nCheck:\n- The 2 at (1, 3) has bulbs at (1, 2), (1, 4) and (2, 3).\n"
        "- Row 1 has its bulb at r1c1.\n- Walls: (2, 2), (3, 4), (1, 3), (4, 4)."
    ),
}


def boards_of(puzzle):
    """The solution, and the same with a bulb moved."""
    solution = Game(puzzle).solve().solution
    bulbs = sorted(reference.cells_with(solution, "*"))
    moved = {*bulbs[:-1], max(reference.cells_with(solution, "."))}
    wrong = reference.with_marks(puzzle.to_dict(), moved)["marks"]
    return Board(puzzle, solution), Board(puzzle, wrong)


BOARDS = [boards_of(puzzle) for puzzle in PUZZLES]


def kinds(puzzle, answer):
    return [problem.kind for problem in verify(puzzle, answer)]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_as_the_board_that_it_is(form):
    for board in (board for pair in BOARDS for board in pair):
        answer = FORMS[form](board)
        assert verify(board.puzzle, answer) == board.game.problems(), answer


@pytest.mark.parametrize("setting", SETTINGS)
def test_only_the_final_answer_counts_whether_it_is_right_or_wrong(setting):
    for pair in (BOARDS[0], BOARDS[5], BOARDS[7]):
        for board, other in (pair, pair[::-1]):
            for name, form in FORMS.items():
                if not name.startswith(("list of", "json object", "json text", "json esc")):
                    parts = {"blank": board.blank, "other": other.plain, "others": other.places()}
                    text = SETTINGS[setting].format(answer=form(board), **parts)
                    assert verify(board.puzzle, text) == board.game.problems(), text


@pytest.mark.parametrize(
    "text",
    [
        "I cannot solve this.",
        "The puzzle is:\n{blank}\nIt is hard.",
        "<think>\n{right}\nLet me check that",
        "<think>\n{right}\n</think>\nI give up.",
        "{right}\n\nFinal answer: there is no solution.",
        "{right}\n<answer>none</answer>",
        "First attempt:\n{right}\nThat fails, and I am out of time.",
        "The format, for example:\n{right}",
        "The wall at (2, 2) matters, and so does r1c1.",
        "<answer>\n{wrong}\n\n{right}\n</answer>",
        "<answer>\n{wrong}\n\n{right}\n\n{right}\n</answer>",
        "Either\n{wrong}\nor\n{right}",
        "{right}\nPut one on r1c2 too, and on r2c1, r3c1 and r3c3.",
        "{right}\nNow shift the last bulb one to the left.",
        "<answer>{right}</answer> Hmm, that cannot be it.",
        "{right}\nThe top corner could do with a lamp.",
        "{right}\nNon, pas du tout.",
        "Perhaps\n{right}\nbut I also like\n{wrong}",
        "{right}\nAll is well, but for row 2.",
        "<answer>{wrong}</answer> or else <answer>{right}</answer>",
        "{wrong}\nThis breaks a rule.",
        "{wrong}\nThe following does not work.\n{right}",
        "<answer>{wrong}</answer>\nAs a picture:\n{right}",
        "Candidate A:\n{wrong}\nCandidate B:\n{right}",
        "Place bulbs at r1c1 and r1c4. Place bulbs at r2c3 and r3c2.",
        "The 2 forces r1c4. The rest of the bulbs go at r1c1, r2c3 and r3c2.",
        "Bulbs: (1, 1), (1, 4), (2, 3), (3,",
        "It is\n{right}\n\nAlternatively:\n{wrong}",
    ],
)
def test_a_text_without_one_final_answer_is_unreadable(text):
    for right, wrong in BOARDS:
        answer = text.format(right=right.plain, wrong=wrong.plain, blank=right.blank)
        assert (kinds(right.puzzle, answer), score(right.puzzle, answer)) == (["unreadable"], 0)


@pytest.mark.parametrize(
    ("last", "kind"),
    [
        ("*.2*\n.#*.", "unreadable"),
        ("*.2*\n.#*\n.*.0", "unreadable"),
        ("*.2*\n.#*.\n.*.0\n*.2*\n.#*.\n.*.0", "unreadable"),
        ("*.2*\n.#*.\n.*.1", "changed"),
        ("*.2*\n..*.\n.*.0", "changed"),
        ("*.2*\n.#*?\n.*.0", "unreadable"),
        ("%.2.\n.#%.\n.%.0", "unreadable"),
        ("Answer: (1, 1)", "wall"),
        ("L.2L\n.LL.\n.L.0", "on_wall"),
        ("Bulbs: (1, 1), (1, 4), (2, 3), (3, 2), (9, 9)", "shape"),
        ("Bulbs: (1, 1), (1, 4), (2, 3), (3, 2), (2, 2)", "on_wall"),
        ("Bulbs, counting from 0: (1, 1), (1, 4), (2, 3), (3, 2)", "shape"),
        ("<answer>\n..2.\n.#..\n...0\n</answer>", "wall"),
    ],
)
def test_a_faulty_last_answer_does_not_fall_back_on_a_right_one(last, kind):
    text = f"Maybe:\n*.2*\n.#*.\n.*.0\nOn second thoughts.\n\n{last}"
    assert kinds(PUZZLES[0], text)[0] == kind
    assert score(PUZZLES[0], text) < 1


def test_a_map_of_the_regions_may_have_a_star_for_each_bulb():
    puzzle = Puzzle(["...", "..#"], regions=[[0, 0, 1], [0, 0, None]])
    assert kinds(puzzle, "A A B*\nA* A #") == []
    assert kinds(puzzle, "A* A B*\nA A #")[0] == "clash"


def test_pairs_count_from_0_if_only_that_keeps_them_off_the_walls():
    assert kinds(Puzzle(["###", "#..", "##."]), "(1, 2)") == []
    assert kinds(Puzzle(["###", "#..", "##."]), "r1c2") == ["on_wall"]
    assert kinds(Puzzle(["#.#", "...", "#.#"]), "(2, 2)") == []


def test_every_solution_scores_1_and_nothing_else_does():
    rng = random.Random(0)
    for _ in range(200):
        record = random_record(rng, 5, marks=False, smallest_side=3)
        solutions, cells = reference.completions(record), reference.cells_with(record["grid"], ".")
        for bulbs in [*solutions[:5], *(planted_bulbs(rng, cells) for _ in range(3))]:
            kept = set()
            for bulb in sorted(bulbs):
                kept |= {bulb} if any({bulb, *kept} <= one for one in solutions) else set()
            lit = len(reference.lit_cells(record, kept)) / len(cells)
            expected = lit * max(0, 2 * len(kept) / len(bulbs) - 1)
            text = "Here:\n" + "\n".join(reference.with_marks(record, bulbs)["marks"])
            assert score(record, text) == pytest.approx(expected)
            assert (score(record, text) == 1) == (bulbs in solutions) == (not verify(record, text))


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_cheap_answers_earn_little_and_a_near_miss_much(variant):
    rng, greedy = random.Random(0), []
    for puzzle in generate(variant, 10, 10, "medium", count=20):
        record, right = puzzle.to_dict(), "/".join(Game(puzzle).solve().solution)
        assert score(puzzle, puzzle.grid) == score(puzzle, right.replace(".", "*")) == 0
        assert 0.6 < score(puzzle, right.replace("*", ".", 1)) < 1
        assert 0.8 < score(puzzle, right.replace(".", "*", 1)) < 1
        bulbs = planted_bulbs(rng, reference.cells_with(puzzle.grid, "."))
        greedy.append(score(puzzle, reference.with_marks(record, bulbs)["marks"]))
    assert sum(greedy) / len(greedy) < 0.05


def test_a_search_that_runs_out_gives_no_credit_but_a_right_answer_needs_none():
    right, wrong = BOARDS[4]
    assert score(right.puzzle, wrong.rows, budget=0) == 0 < score(right.puzzle, wrong.rows)
    assert score(right.puzzle, right.rows, budget=0) == 1


@pytest.mark.parametrize(
    "odd", [None, "", [], float("nan"), 7, b"*", {"a": object()}, [[[]]], "\ud800\0"]
)
def test_any_value_gets_a_verdict(odd):
    assert kinds(PUZZLES[0], odd) == ["unreadable"]


@pytest.mark.parametrize(
    "piece", ["[", "['", "1", " ", "<answer>", "\\text{", "(1, 1) so ", "+--."]
)
def test_a_long_and_odd_text_is_read_to_its_end(piece):
    """In quadratic time this would take many minutes."""
    text = f"(1, 1){piece * (200_000 // len(piece))}\nFinal answer: *.2*/.#*./.*.0"
    assert kinds(PUZZLES[0], text) == []
    assert kinds(PUZZLES[0], text.replace("Final answer", "Thus")) == []
