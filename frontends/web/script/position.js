// What marks do to a board: light, clashes, the state of each count, and what is left to do.

import { capitalised, placeList, quantity } from "./words.js";

/** @import { Board, Count, Marks } from "./data.js" */
/** @typedef {[cell: number, mark: string]} Placement */
/** @typedef {"under" | "met" | "over" | "unreachable"} CountState */
/** @typedef {{text: string, places: number[]}} Problem */

export const EMPTY = ".";
export const BULB = "*";
export const CROSS = "x";

/**
 * @param {Marks} marks
 * @returns {Placement[]} Bulbs first.
 */
export function placementsOf({ bulbs, crosses }) {
  return [...allAs(BULB, bulbs), ...allAs(CROSS, crosses)];
}

/**
 * @param {string} mark
 * @param {number[]} cells
 * @returns {Placement[]}
 */
export function allAs(mark, cells) {
  return cells.map((cell) => [cell, mark]);
}

/**
 * Such as "A bulb goes at r1c1, and a cross goes at each of r1c2 and r2c1."
 * @param {Board} board
 * @param {Placement[]} placements
 * @param {string} verb
 */
export function placementsInWords(board, placements, verb) {
  const leads = {
    [BULB]: `a ${board.words.bulb} ${verb} at`,
    [CROSS]: `a cross ${verb} at`,
    [EMPTY]: "the mark is gone from",
  };
  const parts = Object.entries(leads).flatMap(([kind, lead]) => {
    const cells = placements.filter(([, mark]) => mark === kind).map(([cell]) => cell);
    const each = cells.length > 1 ? " each of" : "";
    return cells.length ? [`${lead}${each} ${placeList(board, cells, 4)}`] : [];
  });
  return `${capitalised(parts.join(", and "))}.`;
}

/** One set of marks on a board. It never changes. */
export class Position {
  /**
   * @param {Board} board
   * @param {string[]} marks The board's symbols, with the marks on them.
   */
  constructor(board, marks = [...board.symbols]) {
    this.board = board;
    this.marks = marks;
    /** For each cell, the bulbs that light it, its own included. */
    this.lighters = marks.map(() => /** @type {number[]} */ ([]));
    /** The bulbs of each beam that has several. @type {number[][]} */
    this.clashes = [];
    for (const beam of board.beams) {
      const bulbs = beam.filter((cell) => marks[cell] === BULB);
      if (bulbs.length > 1) this.clashes.push(bulbs);
      for (const cell of bulbs.length ? beam : []) this.lighters[cell].push(...bulbs);
    }
    this.darkCells = [...marks.keys()].filter((cell) => this.isOpen(cell) && !this.isLit(cell));
    this.wrongCounts = board.counts.filter((count) => this.bulbsOf(count) !== count.target);
    this.isComplete = !(this.darkCells.length || this.clashes.length || this.wrongCounts.length);
  }

  /** @param {Placement[]} placements */
  with(placements) {
    const marks = [...this.marks];
    for (const [cell, mark] of placements) marks[cell] = mark;
    return placements.length ? new Position(this.board, marks) : this;
  }

  /**
   * @param {Position} before
   * @returns {Placement[]}
   */
  changesFrom(before) {
    return [...this.marks.entries()].filter(([cell, mark]) => mark !== before.marks[cell]);
  }

  /** @param {number} place */
  isOpen(place) {
    return this.board.symbols[place] === EMPTY;
  }

  /** @param {number} cell */
  isLit(cell) {
    return this.lighters[cell].length > 0;
  }

  /** @param {number} cell */
  isClashing(cell) {
    return this.marks[cell] === BULB && this.lighters[cell].some((bulb) => bulb !== cell);
  }

  /**
   * Whether a cell is dark and unmarked, so that a bulb could still go there.
   * @param {number} cell
   */
  isFree(cell) {
    return this.marks[cell] === EMPTY && !this.isLit(cell);
  }

  /** @param {Count} count */
  bulbsOf(count) {
    return count.cells.filter((cell) => this.marks[cell] === BULB).length;
  }

  /**
   * @param {Count} count
   * @returns {CountState}
   */
  stateOf(count) {
    const need = count.target - this.bulbsOf(count);
    if (need <= 0) return need ? "over" : "met";
    return need <= count.cells.filter((cell) => this.isFree(cell)).length ? "under" : "unreachable";
  }

  /**
   * Why the board is not complete: clashes, then wrong counts, then the dark cells.
   * @returns {Problem[]}
   */
  problems() {
    const { board, darkCells } = this;
    const { bulb, cell, clash } = board.words;
    const clashes = this.clashes.map((places) => ({
      text: `The ${bulb}s at ${placeList(board, places)} ${clash} each other.`,
      places,
    }));
    const counts = this.wrongCounts.map((count) => {
      const has = quantity(this.bulbsOf(count), bulb);
      const text = `${capitalised(count.name)} has ${has} but needs ${count.target || "none"}.`;
      return { text, places: count.places };
    });
    const subject = `${quantity(darkCells.length, cell)} ${darkCells.length === 1 ? "is" : "are"}`;
    const darkness = {
      text: `${subject} dark: ${placeList(board, darkCells)}.`,
      places: darkCells,
    };
    return [...clashes, ...counts, ...(darkCells.length ? [darkness] : [])];
  }
}
