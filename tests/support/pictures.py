"""Endless seeded pictures of known games, each as a file's bytes and the game."""

import contextlib
import io
import os
import shutil
import subprocess
import tempfile
import time
from itertools import cycle, product
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from PIL import ImageGrab

from benchmarks.training import own_boards, styles
from benchmarks.training.styles.fonts import Fonts
from lamplighter.engine import Game, Variant
from lamplighter.frontends import fonts
from lamplighter.frontends.cli.main import main
from lamplighter.frontends.printing.examples import EXAMPLES, solved_example, worked_example
from lamplighter.frontends.scene.theme import THEMES
from lamplighter.puzzles import writing
from lamplighter.puzzles.picture import decoding
from lamplighter.puzzles.picture.reader import outcomes_on, pages_in
from lamplighter.puzzles.picture.result import PictureError

SGT_LIGHTUP = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")
WINDOW_SIZES = [(1024, 768), (1280, 800), (1366, 768), (1920, 1080)]


def encoded(image, suffix=".png", quality=90):
    options = [cv2.IMWRITE_JPEG_QUALITY, quality] if suffix == ".jpg" else []
    return cv2.imencode(suffix, image, options)[1].tobytes()


def outcomes(data):
    """What comes of each board in a file's bytes: a reading or an error."""
    pages = [
        [pixels] if isinstance(pixels, PictureError) else outcomes_on(pixels)
        for _, pixels in pages_in(io.BytesIO(data))
    ]
    return [outcome for page in pages if isinstance(page, list) for outcome in page] or pages[:1]


def readings(data):
    """The readings of a file's bytes. Raises the first error among them."""
    found = outcomes(data)
    for each in found:
        if isinstance(each, PictureError):
            raise each
    return found


def decoded(data):
    return next(decoding.pages_of(io.BytesIO(data))).pixels()


def same_rules(first, second):
    return first.puzzle.fingerprint == second.puzzle.fingerprint


def _puzzle(rng, variant, largest=25):
    puzzles = own_boards.puzzles(variant, for_training=False)
    return rng.choice([puzzle for puzzle in puzzles if puzzle.rows <= largest])


def of_window(rng, sizes=WINDOW_SIZES):
    with own_boards.Screenshots() as window:
        for theme, variant in cycle(product(THEMES, own_boards.VARIANTS)):
            while True:
                game = own_boards.half_played(rng, _puzzle(rng, variant), rng.choice([0, 0, 1]))
                image, _ = window.take(rng, game, theme, rng.choice(sizes))
                if not window.board.camera.is_cropped:
                    break
            yield encoded(image), game


def can_run_sgt_lightup():
    return SGT_LIGHTUP and shutil.which("xdotool") and os.environ.get("DISPLAY")


def of_sgt_lightup(rng):
    for theme in cycle(("Adwaita", "Adwaita:dark")):
        game = own_boards.half_played(rng, _puzzle(rng, "classic"), rng.choice([0, 0, 1]))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.sav")
            path.write_text(_tatham_save(game))
            settings = os.environ | {"GTK_THEME": theme, "NO_AT_BRIDGE": "1", "HOME": folder}
            with subprocess.Popen([SGT_LIGHTUP, path], env=settings) as program:
                try:
                    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Light Up"]
                    subprocess.run(search, capture_output=True, check=True, timeout=60)
                    screen = _settled_screen()
                finally:
                    program.terminate()
        output = io.BytesIO()
        screen.save(output, "PNG", compress_level=1)
        yield output.getvalue(), game


def _settled_screen():
    """The screen, once it has stopped changing and shows the yellow of a lit cell."""
    last = None
    for _ in range(200):
        time.sleep(0.15)
        screen = ImageGrab.grab()
        if screen == last and cv2.inRange(np.asarray(screen), (255, 255, 0), (255, 255, 0)).any():
            return screen
        last = screen
    raise TimeoutError("sgt-lightup drew no board")


def _tatham_save(game):
    parameters, description = writing.write(Game(game.puzzle), "tatham").text.strip().split(":")
    moves = ";".join(
        f"{'L' if sign == '*' else 'I'}{column},{row}"
        for row, line in enumerate(game.marks)
        for column, sign in enumerate(line)
        if sign in "*x"
    )
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        **{"VERSION": "1", "GAME": "Light Up", "PARAMS": parameters, "CPARAMS": parameters},
        **{"DESC": description, "NSTATES": "2", "STATEPOS": "2", "MOVE": moves},
    }
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


def of_paper(rng, size=(1600, 1200)):
    for is_black, variant in cycle(product((False, True), own_boards.VARIANTS)):
        game = Game(_puzzle(rng, variant))
        cell = max(24, size[1] // (game.puzzle.rows + 2))
        image, _ = own_boards.printed(game, cell, is_black=is_black)
        yield encoded(photographed(rng, image, size), ".jpg", rng.randint(50, 85)), game


def photographed(rng, page, size):
    """A page on a table: turned, slanted, curled, blurred, unevenly lit, shadowed and noisy."""
    (width, height), noise = size, np.random.default_rng(rng.getrandbits(32))
    page = cv2.copyMakeBorder(page, *[len(page) // 10] * 4, cv2.BORDER_CONSTANT, value=[255] * 3)
    y, x = np.indices(page.shape[:2], np.float32)
    curl = np.sin(x * np.float32(np.pi / page.shape[1])) * len(page) * rng.uniform(-0.012, 0.012)
    page = cv2.remap(page, x, y + curl, cv2.INTER_LINEAR, borderValue=[255] * 3)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-15, 15), height * rng.uniform(0.36, 0.45))
    corners = (square + noise.uniform(-0.14, 0.14, (4, 2))) @ turn[:, :2] + (width / 2, height / 2)
    source = (square + 1) / 2 * page.shape[1::-1]
    warp = cv2.getPerspectiveTransform(np.float32(source), np.float32(corners))
    image = cv2.warpPerspective(page, warp, size, borderValue=noise.uniform(40, 160, 3).tolist())
    image = cv2.GaussianBlur(image, (0, 0), height * rng.uniform(0.0005, 0.0014))
    light = cv2.resize(noise.uniform(0.7, 1, (3, 3)), (160, 120), interpolation=cv2.INTER_CUBIC)
    shadow = cv2.fillPoly(np.zeros((120, 160)), [noise.integers(-40, 200, (3, 2), np.int32)], 1)
    light *= 1 - rng.uniform(0.2, 0.45) * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1, 5))
    light = (light[..., None] * noise.uniform(225, 255, 3)).clip(0, 255).astype(np.uint8)
    image = cv2.convertScaleAbs(image, None, 0.88, 25)
    image = cv2.multiply(image, cv2.resize(light, size), scale=1 / 255)
    return cv2.add(image, noise.integers(0, 10, image.shape, np.uint8))


def drawing_of(rng, record, other=None, font_folder=None):
    """A record in a random style, as a BGR array."""
    sheet = styles.draw(rng, Fonts(font_folder or Path(fonts.BOLD).parent), record, 3, other)
    return cv2.cvtColor(np.asarray(sheet.image), cv2.COLOR_RGB2BGR)


def of_styles(rng, font_folder=None):
    for variant in cycle(("classic", *own_boards.VARIANTS)):
        puzzle = _puzzle(rng, variant, 14)
        game = own_boards.half_played(rng, puzzle) if rng.random() < 0.6 else Game(puzzle)
        image, scale = drawing_of(rng, game.to_dict(), None, font_folder), rng.uniform(0.45, 1.3)
        stretch = rng.choice([1, 1, rng.uniform(0.85, 1.15)])
        image = cv2.resize(image, None, fx=scale * stretch, fy=scale, interpolation=cv2.INTER_AREA)
        yield encoded(image, rng.choice([".png", ".jpg", ".webp"]), rng.randint(60, 90)), game


def book_of(games, options):
    """The PDF that `lamplighter print` makes, and the boards in it."""
    with tempfile.TemporaryDirectory() as folder:
        source, book = Path(folder, "puzzles.jsonl"), Path(folder, "book.pdf")
        source.write_text("".join(writing.write(game, "jsonl").text for game in games))
        assert main(["print", str(source), "-q", "-o", str(book), *options]) == 0
        variants = [v for v in Variant if any(game.puzzle.variant is v for game in games)]
        front = [solved_example(variants[0])] * ("--title" in options)
        for variant in variants if front and "--sections" in options else ():
            front += [Game(EXAMPLES[variant]), *(stage.game for stage in worked_example(variant))]
        solved = [Game(x.puzzle, x.solve().solution) for x in games] * ("--solutions" in options)
        return book.read_bytes(), [*front, *games, *solved]


def scanned(pdf, dpi):
    """A PDF's pages, as one TIFF file."""
    with contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
        first, *rest = (page.render(dpi / 72).to_pil() for page in document)
    first.save(
        file := io.BytesIO(), "TIFF", save_all=True, append_images=rest, compression="packbits"
    )
    return file.getvalue()


def of_books(rng, dpi=None):
    """Our own books on each paper, with their solutions; as a PDF, or as pages at this dpi."""
    papers = cycle(("a4", "6x9in", "a5", "letter", "129x198mm"))
    for variants in cycle([*zip(own_boards.VARIANTS), own_boards.VARIANTS]):
        largest = rng.choice([8, 10, 25])
        games = [
            Game(_puzzle(rng, rng.choice(variants), largest)) for _ in range(rng.randint(6, 14))
        ]
        extras = ["--black"], ["--title", "Lights 12"], ["--per-page", str(rng.randint(2, 6))]
        options = [word for extra in extras if rng.random() < 0.4 for word in extra]
        pdf, boards = book_of(games, ["--solutions", "--paper", next(papers), *options])
        yield scanned(pdf, dpi) if dpi else pdf, boards


def sheet_of(drawings, gap, columns):
    """Drawings on white, in rows, this many pixels apart."""
    rows = [drawings[start : start + columns] for start in range(0, len(drawings), columns)]
    height = sum(max(map(len, row)) + gap for row in rows)
    width = max(sum(each.shape[1] + gap for each in row) for row in rows)
    sheet, top = np.full((height + 60, width + 60, 3), 255, np.uint8), 30
    for row in rows:
        left = 30
        for each in row:
            sheet[top : top + len(each), left : left + each.shape[1]] = each
            left += each.shape[1] + gap
        top += max(map(len, row)) + gap
    return sheet


def trimmed(game, cell):
    """A printed board with no margin."""
    image = own_boards.printed(game, cell)[0]
    left, top, width, height = cv2.boundingRect((image.min(2) < 250).astype(np.uint8))
    return image[top : top + height, left : left + width]


def of_sheets(rng):
    """Two to six printed boards, of like or unlike sizes, from a tenth of a cell to two apart."""
    while True:
        variant, cell = rng.choice(["classic", *own_boards.VARIANTS]), rng.randint(18, 40)
        puzzles = [_puzzle(rng, variant, 10) for _ in range(rng.randint(2, 6))]
        if rng.random() < 0.5:
            puzzles = [puzzles[0]] * len(puzzles)
        games = [own_boards.half_played(rng, x) if rng.random() < 0.4 else Game(x) for x in puzzles]
        is_even = rng.random() < 0.6
        drawings = [trimmed(game, cell if is_even else rng.randint(18, 48)) for game in games]
        gap = round(cell * rng.choice([rng.uniform(0.1, 1), rng.uniform(0.1, 2)]))
        yield encoded(sheet_of(drawings, gap, rng.randint(1, 3))), games
