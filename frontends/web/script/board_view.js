// The board in the document: a real grid, whose cells say in words what their classes draw.

import { byId, element, update } from "./dom.js";
import { BULB, CROSS } from "./position.js";
import { capitalised, placeName } from "./words.js";

/** @import { Board, Count, Label, Sign } from "./data.js" */
/** @import { CountState, Position } from "./position.js" */
/**
 * @typedef {object} Picture All that the board shows.
 * @property {Position} position
 * @property {boolean} showsErrors
 * @property {Position} [beneath] The position without its imagined marks.
 * @property {Set<number>} [spotlit] The places that stand out, if any do.
 * @property {Set<number>} [subjects] Places that are shown as they were before anything was imagined.
 * @property {Sign[]} [signs]
 * @property {Label[]} [labels]
 * @property {string} [boundaries] An SVG path, in hundredths of a cell.
 * @property {string} [rods] Likewise.
 * @property {boolean} [isBroken] Whether the boundaries are those of a broken rule.
 *
 * @typedef {Map<Count, {state: CountState, tally: string}>} Standings
 */

/** @type {Partial<Record<CountState, string>>} */
const FAULTS = { over: ", too many", unreachable: ", out of reach" };
const EDGES = [
  "top",
  "right",
  "bottom",
  "left",
  "top-right",
  "bottom-right",
  "bottom-left",
  "top-left",
];

export class BoardView {
  #board;
  /** The counts that each place belongs to or shows. @type {Count[][]} */
  #countsAt;
  /** The count that each place shows. @type {Map<number, Count>} */
  #shownAt = new Map();
  /** @type {Element[]} */
  #signs = [];

  /** @param {Board} board */
  constructor(board) {
    const { rows, columns, symbols } = board;
    const cells = [...symbols].map((_, cell) => this.#cellOf(board, cell));
    const left = Array.from({ length: rows }, (_, row) => totalOf(board.rowTotals[row]));
    const top = Array.from({ length: columns }, (_, column) => totalOf(board.columnTotals[column]));
    this.#board = board;
    /** The element of each place. */
    this.places = [...cells, ...left, ...top];
    for (const [place, each] of this.places.entries()) each.dataset.place = String(place);
    this.#countsAt = this.places.map(() => []);
    for (const count of board.counts) {
      for (const cell of count.cells) this.#countsAt[cell].push(count);
      for (const place of count.places) this.#shownAt.set(place, count);
    }

    const lines = left.map((_, row) => cells.slice(row * columns, (row + 1) * columns));
    byId("grid").append(...lines.map((line) => element("div", { role: "row" }, ...line)));
    byId("grid").setAttribute("aria-label", `Board of ${rows} rows and ${columns} columns`);
    byId("row-totals").append(...(board.rowTotals.length ? left : []));
    byId("column-totals").append(...(board.columnTotals.length ? top : []));
    byId("lines").setAttribute("viewBox", `0 0 ${100 * columns} ${100 * rows}`);
    document.body.dataset.lamp = board.words.bulb;
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { position, spotlit, subjects } = picture;
    /** @type {Standings} */
    const standings = new Map(this.#board.counts.map((each) => [each, standingOf(each, picture)]));
    for (const [place, target] of this.places.entries()) {
      const count = this.#shownAt.get(place);
      const state = count && !subjects?.has(place) && standings.get(count)?.state;
      const isCell = place < position.marks.length;
      const classes = [
        ...(isCell ? this.#classesOf(place, picture) : ["total"]),
        state,
        spotlit && (spotlit.has(place) ? "inside" : "outside"),
      ];
      update(target, "class", classes.filter(Boolean).join(" "));
      if (isCell) update(target, "aria-label", this.#nameOf(place, picture, standings));
      if (position.isOpen(place)) this.#drawRibbon(place, state === "met");
    }
    this.#drawSigns(picture);
  }

  /**
   * @param {Board} board
   * @param {number} cell
   */
  #cellOf({ symbols, courtyards }, cell) {
    const made = element("div", { role: "gridcell", tabindex: "-1" });
    const label = courtyards?.labels[cell];
    if (/\d/.test(symbols[cell])) made.append(element("span", { class: "number" }, symbols[cell]));
    if (courtyards && symbols[cell] === ".") made.append(element("span"));
    if (label) made.append(element("span", { class: "courtyard-label" }, label));
    return made;
  }

  /**
   * @param {number} cell
   * @param {Picture} picture
   */
  #classesOf(cell, { position, beneath = position, subjects, showsErrors }) {
    if (!position.isOpen(cell)) return ["cell", "wall"];
    const { columns, courtyards } = this.#board;
    const [mark, lighters] = [position.marks[cell], position.lighters[cell]];
    const isImagined = position.isLit(cell) && !beneath.isLit(cell);
    const isLit = position.isLit(cell) && !(isImagined && subjects?.has(cell) && mark !== BULB);
    return [
      "cell open",
      courtyards && `shade-${courtyards.shades[cell] ?? "none"}`,
      mark === BULB ? "bulb" : mark === CROSS && "cross",
      mark !== beneath.marks[cell] && "imagined",
      showsErrors && position.isClashing(cell) && "clashing",
      isLit && (isImagined ? "lit imagined-light" : "lit"),
      isLit && lighters.some((bulb) => (bulb - cell) % columns) && "across",
      isLit && lighters.some((bulb) => (bulb - cell) % columns === 0) && "down",
    ];
  }

  /**
   * Only a cell that holds a bulb has the word for one in its name.
   * @param {number} cell
   * @param {Picture} picture
   * @param {Standings} standings
   */
  #nameOf(cell, { position, beneath = position, showsErrors }, standings) {
    const board = this.#board;
    const [place, mark] = [capitalised(placeName(board, cell)), position.marks[cell]];
    if (!position.isOpen(cell)) {
      const count = this.#shownAt.get(cell);
      return `${place}: wall${count ? ` ${mark}, ${standings.get(count)?.tally}` : ""}`;
    }
    const clash = showsErrors && position.isClashing(cell) ? ", clashing" : "";
    const light = position.isLit(cell) ? "lit" : "dark";
    const holds =
      mark === BULB ? board.words.bulb + clash : `${mark === CROSS ? "cross" : "empty"}, ${light}`;
    const label = board.courtyards?.labels[cell];
    return [
      `${place}: ${mark === beneath.marks[cell] ? "" : "imagined "}${holds}`,
      ...this.#countsAt[cell].map((count) => `${count.name} ${standings.get(count)?.tally}`),
      ...(label ? [`courtyard marked ${label}`] : []),
    ].join("; ");
  }

  /**
   * A ribbon runs all round a courtyard; once that is done, only where it meets another.
   * @param {number} cell
   * @param {boolean} isDone
   */
  #drawRibbon(cell, isDone) {
    const { courtyards } = this.#board;
    const ribbon = this.places[cell].firstElementChild;
    if (!(courtyards && ribbon)) return;
    const isThin = isDone || courtyards.shades[cell] === null;
    const bits = (isThin ? courtyards.borders : courtyards.outlines)[cell];
    const edges = EDGES.filter((_, bit) => (bits >> bit) & 1);
    update(ribbon, "class", ["ribbon", ...edges, isThin ? "thin" : "wide"].join(" "));
  }

  /** @param {Picture} picture */
  #drawSigns({ signs = [], labels = [], boundaries = "", rods = "", isBroken = false }) {
    for (const old of this.#signs) old.remove();
    this.#signs = signs.map(([name, place]) =>
      this.places[place].appendChild(element("span", { class: `sign ${name}` })),
    );
    for (const { text, place, at, isRoom } of labels) {
      const label = element("span", { class: `tally ${isRoom ? "room" : "need"}` }, text);
      Object.assign(label.style, { left: `${100 * at[0]}%`, top: `${100 * at[1]}%` });
      this.#signs.push(this.places[place].appendChild(label));
    }
    const lines = byId("lines");
    lines.classList.toggle("broken", isBroken);
    for (const path of lines.children) update(path, "d", path.matches(".rod") ? rods : boundaries);
  }
}

/** @param {string} [text] */
function totalOf(text) {
  return element("div", {}, ...(text ? [element("span", { class: "number" }, text)] : []));
}

/**
 * A count's state as it is shown, and in words. A 0 is not done while one of its cells is free.
 * @param {Count} count
 * @param {Picture} picture
 */
function standingOf(count, { position, showsErrors }) {
  let state = position.stateOf(count);
  const isWaiting =
    state === "met" && !count.target && count.cells.some((at) => position.isFree(at));
  if (isWaiting || (state in FAULTS && !showsErrors)) state = "under";
  return {
    state,
    tally: `has ${position.bulbsOf(count)} of ${count.target}${FAULTS[state] ?? ""}`,
  };
}
