// How large the cells are, and which part of the board is in view.

import { byId } from "./dom.js";
import { load, save } from "./storage.js";

/** @import { Board } from "./data.js" */

// The side of a cell, in CSS pixels.
const SMALLEST_PLAYABLE = 21;
const SMALLEST_READABLE = 20;
const COMFORTABLE = 30;
const CLOSE_UP = 36;
const LARGEST = 96;
const MOST_LINES_UNCROPPED = 12;
// In cells. They are rounded to whole pixels, so that the pieces of a line meet.
const LENGTHS = { "--cell": 1, "--wide": 0.08, "--thin": 0.03 };
const STILL_MILLISECONDS = 200;
const RIM = 4; // the width of #frame's padding

export class Camera {
  #board;
  #places;
  #key;
  #storeTimer = 0;
  #viewport = byId("viewport");
  /** The size that the player chose: 0 for the whole board, and null before any choice. */
  #chosen = /** @type {number | null} */ (null);
  #isCloseUp = false;
  /** Whether the whole board would be too small to play on. */
  #isLarge = false;
  #size = 0;
  /** While a finger or a button is down, the board does not change size by itself. */
  #isHeld = false;
  /** How far two fingers have stretched the board, and about which of its points. */
  #pinch = /** @type {{factor: number, x: number, y: number} | null} */ (null);

  /**
   * @param {Board} board
   * @param {HTMLElement[]} places
   * @param {string} key Under which the view is stored.
   * @param {AbortSignal} signal Aborted when another screen takes this one's place.
   */
  constructor(board, places, key, signal) {
    this.#board = board;
    this.#places = places;
    this.#key = key;
    const stage = byId("stage");
    stage.style.setProperty("--across", String(board.columns + this.#gutters.left));
    stage.style.setProperty("--down", String(board.rows + this.#gutters.top));
    this.#measure();
    this.#restore();
    const refit = () => this.#resize(this.#isCloseUp ? this.#size : this.#usualSize());
    new ResizeObserver(() => stage.isConnected && refit()).observe(stage);
    addEventListener("resize", () => this.#measure(), { signal });
    this.#viewport.onscroll = () => this.#noteChange();
  }

  get isCropped() {
    return this.#size > this.#fitting();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [about] A point of the window that stays still.
   */
  zoom(factor, about) {
    const size = Math.min(LARGEST, this.#size * factor);
    this.#chosen = size > this.#fitting() ? size : 0;
    this.#resize(this.#chosen, about);
    this.#noteChange();
  }

  /**
   * Stretches a picture of the board, which is much quicker than laying it out. Letting go zooms.
   * @param {number} factor
   * @param {{x: number, y: number}} about
   */
  pinch(factor, about) {
    const sheet = byId("sheet");
    if (!this.#pinch) {
      const { x, y } = sheet.getBoundingClientRect();
      this.#pinch = { factor: 1, x: about.x - x, y: about.y - y };
      sheet.style.transformOrigin = `${this.#pinch.x}px ${this.#pinch.y}px`;
      this.#viewport.classList.add("cropped");
    }
    const size = Math.min(
      LARGEST,
      Math.max(this.#fitting(), this.#size * this.#pinch.factor * factor),
    );
    this.#pinch.factor = size / this.#size;
    sheet.style.scale = String(this.#pinch.factor);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.#viewport.scrollBy(-across, -down);
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
    const stage = byId("stage");
    stage.style.flex = isHeld ? `0 0 ${stage.getBoundingClientRect().height}px` : "";
    if (isHeld) this.#dropTip();
    if (this.#pinch && !isHeld) {
      const { factor, x, y } = this.#pinch;
      this.#pinch = null;
      byId("sheet").style.scale = "";
      const corner = byId("sheet").getBoundingClientRect();
      this.zoom(factor, { x: corner.x + x, y: corner.y + y });
    }
    if (!(isHeld || this.#isCloseUp)) this.#settle();
  }

  /**
   * Shows all of the first list of places that is readable as a whole, or else of the last.
   * With no lists, it goes back to the player's own size.
   * @param {number[][]} lists
   */
  closeUp(lists) {
    this.#isCloseUp = lists.length > 0;
    if (!this.#isCloseUp) return this.hold(this.#isHeld);
    const spans = lists.map((places) => this.#spanOf(places));
    const span = spans.find((each) => this.#fitting(each) >= SMALLEST_READABLE) ?? spans.at(-1);
    if (!span) return;
    const usual = Math.max(this.#usualSize(), this.#fitting());
    this.#resize(Math.min(this.#fitting(span), usual < SMALLEST_READABLE ? CLOSE_UP : usual));
    const [view, gutters] = [this.#viewport, this.#gutters];
    const middle = (/** @type {number} */ lines) => RIM + (lines * this.#size) / 2;
    view.scrollTo(
      middle(2 * span.left + span.columns + gutters.left) - view.clientWidth / 2,
      middle(2 * span.top + span.rows + gutters.top) - view.clientHeight / 2,
    );
  }

  /** @param {number} place */
  reveal(place) {
    if (this.isCropped) this.#places[place].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A large board takes room from the card, so it is judged without that room. */
  #measure() {
    const lines = Math.max(this.#board.rows, this.#board.columns);
    byId("stage").classList.remove("large");
    this.#isLarge = lines > MOST_LINES_UNCROPPED && this.#fitting() < SMALLEST_PLAYABLE;
    byId("stage").classList.toggle("large", this.#isLarge);
  }

  /** Stores the player's size, and how many cells are out of view to the left and above. */
  #store() {
    const { scrollLeft, scrollTop } = this.#viewport;
    const [left, top] = [scrollLeft / this.#size, scrollTop / this.#size];
    save(this.#key, { size: this.#chosen, left, top });
  }

  #restore() {
    const view = load(this.#key);
    if (Number.isFinite(view?.size)) this.#chosen = Math.min(LARGEST, view.size);
    this.#settle();
    this.#viewport.scrollTo(view?.left * this.#size, view?.top * this.#size);
  }

  /** Once the view has kept still for a moment, it is stored. */
  #noteChange() {
    if (this.#viewport.scrollLeft || this.#viewport.scrollTop) this.#dropTip();
    clearTimeout(this.#storeTimer);
    const store = () => this.#viewport.isConnected && !this.#isCloseUp && this.#store();
    this.#storeTimer = setTimeout(store, STILL_MILLISECONDS);
  }

  /** The tip on scrolling is for a board that has not yet been touched or moved. */
  #dropTip() {
    byId("panning").hidden = true;
  }

  get #gutters() {
    const { rowTotals, columnTotals } = this.#board;
    return { left: Math.sign(rowTotals.length), top: Math.sign(columnTotals.length) };
  }

  /** The largest size at which so many rows and columns are in view. */
  #fitting({ rows, columns } = /** @type {{rows: number, columns: number}} */ (this.#board)) {
    const { offsetWidth, offsetHeight } = this.#viewport;
    const across = (offsetWidth - 2 * RIM) / (columns + this.#gutters.left);
    const down = (offsetHeight - 2 * RIM) / (rows + this.#gutters.top);
    return Math.max(1, Math.floor(Math.min(across, down, LARGEST)));
  }

  /**
   * The rows and columns that hold some places, with a margin of one.
   * @param {number[]} places
   */
  #spanOf(places) {
    const { rows, columns } = this.#board;
    const cells = [...new Set(places)].filter((place) => place < rows * columns);
    const range = (/** @type {number[]} */ lines, /** @type {number} */ most) => {
      const first = Math.max(0, Math.min(...lines) - 1);
      return [first, Math.min(most, Math.max(...lines) + 2) - first];
    };
    const [top, height] = range([...new Set(cells.map((at) => Math.floor(at / columns)))], rows);
    const [left, width] = range([...new Set(cells.map((at) => at % columns))], columns);
    return { top, left, rows: height, columns: width };
  }

  #usualSize() {
    return this.#chosen ?? (this.#isLarge ? COMFORTABLE : 0);
  }

  #settle() {
    this.#resize(this.#usualSize());
  }

  /**
   * @param {number} wanted No size is smaller than that which fits the whole board.
   * @param {{x: number, y: number}} [about]
   */
  #resize(wanted, about) {
    const [view, grid] = [this.#viewport.getBoundingClientRect(), byId("grid")];
    const { x, y } = about ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    const [before, old] = [grid.getBoundingClientRect(), this.#size];
    const size = Math.max(Math.round(wanted), this.#fitting());
    this.#size = size;
    for (const [name, share] of Object.entries(LENGTHS)) {
      this.#viewport.style.setProperty(name, `${Math.max(1, Math.round(share * size))}px`);
    }
    this.#viewport.classList.toggle("cropped", this.isCropped);
    byId("strip").classList.toggle("zooms", this.isCropped || this.#fitting() < COMFORTABLE - 4);
    const [after, factor] = [grid.getBoundingClientRect(), size / (old || size)];
    this.pan(x - after.x - (x - before.x) * factor, y - after.y - (y - before.y) * factor);
  }
}
