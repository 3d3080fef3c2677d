// A player's work on one puzzle. Every change starts from what is stored and is stored at once, so
// that two tabs take turns at one game and neither writes over the other's moves.

import { contents } from "./data.js";
import { allAs, BULB, CROSS, EMPTY, Position } from "./position.js";
import { load, save } from "./storage.js";

/** @import { Board, Listing } from "./data.js" */
/** @import { Placement } from "./position.js" */
/**
 * @typedef {{seconds: number, helps: number}} Result
 *
 * @typedef {object} Progress What is stored. Times are in milliseconds since 1970.
 * @property {Placement[][]} moves
 * @property {number} made How many of the moves are not undone.
 * @property {number} helps
 * @property {number} hintAt When Hint last placed a mark.
 * @property {number} startedAt In a contest, when Start was pressed.
 * @property {Result | null} result
 * @property {Result | null} firstResult If the puzzle is being played again.
 */

/** @type {Progress} */
const UNTOUCHED = {
  moves: [],
  made: 0,
  helps: 0,
  hintAt: 0,
  startedAt: 0,
  result: null,
  firstResult: null,
};
const LONGEST_TICK = 5000; // after a longer silence, the device was asleep

/** @param {Listing} listing */
function keyOf(listing) {
  return `${contents.hasHelp ? "game" : "contest"}:${listing.fingerprint}`;
}

/**
 * @param {Listing} listing
 * @returns {Progress}
 */
export function progressOf(listing) {
  const stored = { ...UNTOUCHED, ...load(keyOf(listing)) };
  const { moves, made, helps, hintAt, startedAt } = stored;
  const isMove = (/** @type {unknown} */ move) => Array.isArray(move) && move.every(Array.isArray);
  const isWhole = Array.isArray(moves) && moves.every(isMove) && made >= 0 && made <= moves.length;
  return isWhole && [made, helps, hintAt, startedAt].every(Number.isInteger) ? stored : UNTOUCHED;
}

export class Attempt {
  #listing;
  #onChange;
  #blank;
  /** The time has a key of its own, so that a tab that only ticks never writes moves. */
  #timeKey;
  #tickedAt = 0;

  /**
   * @param {Listing} listing
   * @param {Board} board
   * @param {(before: Position) => void} onChange Called whenever the marks have changed.
   */
  constructor(listing, board, onChange) {
    this.#listing = listing;
    this.#onChange = onChange;
    this.#blank = new Position(board);
    this.#timeKey = `time:${listing.fingerprint}`;
    this.progress = progressOf(listing);
    this.position = this.#replayed();
  }

  /** Takes in what another tab has done. */
  catchUp() {
    this.#take(progressOf(this.#listing));
  }

  /**
   * Makes one move; with `extend`, more of the last one, as in a drag.
   * @param {Placement[]} placements
   * @returns {boolean} Whether anything changed.
   */
  play(placements, extend = false) {
    const before = this.position;
    this.catchUp();
    const changes = placements.filter(([cell, mark]) => this.position.marks[cell] !== mark);
    if (!changes.length) return false;
    const moves = this.progress.moves.slice(0, this.progress.made);
    const begun = extend && this.position === before ? (moves.pop() ?? []) : [];
    moves.push([...begun, ...changes]);
    this.#change(() => ({ moves, made: moves.length }));
    return true;
  }

  undo() {
    this.#change(({ made }) => ({ made: Math.max(0, made - 1) }));
  }

  redo() {
    this.#change(({ made, moves }) => ({ made: Math.min(moves.length, made + 1) }));
  }

  reset() {
    this.play(allAs(EMPTY, this.#blank.darkCells));
  }

  start() {
    this.#change(({ startedAt }) => ({ startedAt: startedAt || Date.now() }));
  }

  playAgain() {
    save(this.#timeKey, null);
    this.#change((old) => ({ ...UNTOUCHED, firstResult: old.firstResult ?? old.result }));
  }

  countHelp() {
    this.#change(({ helps }) => ({ helps: helps + 1 }));
  }

  /** @param {Placement} placement */
  placeHint(placement) {
    this.#change(({ helps }) => ({ helps: helps + 1, hintAt: Date.now() }));
    this.play([placement]);
  }

  /** Whole seconds until the next hint. */
  get hintWait() {
    const waited = Math.abs(Date.now() - this.progress.hintAt) / 1000;
    return Math.max(0, Math.ceil(contents.hintWait - waited));
  }

  /** A contest's clock runs from Start to the finish, even while the page is closed. */
  get seconds() {
    const { result, startedAt } = this.progress;
    if (result) return result.seconds;
    if (contents.hasHelp) return Number(load(this.#timeKey)?.seconds) || 0;
    return startedAt && Math.max(0, Date.now() - startedAt) / 1000;
  }

  /**
   * Counts the time since the last tick, less any that another tab has counted.
   * @param {boolean} isRunning Whether the clock runs from now on.
   */
  tick(isRunning) {
    const now = Date.now();
    if (this.#tickedAt && contents.hasHelp && !this.progress.result) {
      const since = Math.max(this.#tickedAt, load(this.#timeKey)?.at || 0, now - LONGEST_TICK);
      const seconds = this.seconds + Math.max(0, now - since) / 1000;
      save(this.#timeKey, { seconds, at: now }, true);
    }
    this.#tickedAt = isRunning ? now : 0;
  }

  /** @param {(progress: Progress) => Partial<Progress>} changesOf */
  #change(changesOf) {
    const stored = progressOf(this.#listing);
    const progress = { ...stored, ...changesOf(stored) };
    const position = this.#replayed(progress);
    if (position.isComplete) progress.result ??= { seconds: this.seconds, helps: progress.helps };
    save(keyOf(this.#listing), progress);
    this.#take(progress, position);
  }

  /** @param {Progress} progress */
  #take(progress, position = this.#replayed(progress)) {
    this.progress = progress;
    const before = this.position;
    if (position.changesFrom(before).length) {
      this.position = position;
      this.#onChange(before);
    }
  }

  #replayed({ moves, made } = this.progress) {
    const isSound = (/** @type {Placement} */ [cell, mark]) =>
      this.#blank.isOpen(cell) && [EMPTY, BULB, CROSS].includes(mark);
    return this.#blank.with(moves.slice(0, made).flat().filter(isSound));
  }
}
