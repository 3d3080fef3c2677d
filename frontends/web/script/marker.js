// The moves that taps, drags and keys make. A finished board takes no more marks.

import { announce } from "./dom.js";
import { allAs, BULB, CROSS, EMPTY } from "./position.js";
import { setting } from "./settings.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Count } from "./data.js" */
/** @import { Position } from "./position.js" */

/** @type {Record<string, string>} */
const CYCLE = { [EMPTY]: BULB, [BULB]: CROSS, [CROSS]: EMPTY };

export class Marker {
  #attempt;
  /** What the drag under way leaves in the cells that it passes. */
  #brush = CROSS;
  /** The board as the drag last left it. After any other move it starts a new one. */
  #afterStroke = /** @type {Position | null} */ (null);

  /** @param {Attempt} attempt */
  constructor(attempt) {
    this.#attempt = attempt;
  }

  get usesToggle() {
    const chosen = setting("controls");
    return (chosen === "puzzle" ? this.#attempt.position.board.controls : chosen) === "toggle";
  }

  /** @param {number} place */
  tap(place) {
    if (!this.#attempt.position.isOpen(place)) this.#crossOut((count) => count.places[0] === place);
    else if (this.usesToggle) this.toggle(place, BULB);
    else this.cycle(place);
  }

  /** @param {number} cell */
  cycle(cell) {
    this.set(cell, CYCLE[this.#markAt(cell)]);
  }

  /**
   * @param {number} cell
   * @param {string} mark
   */
  toggle(cell, mark) {
    this.set(cell, this.#markAt(cell) === mark ? EMPTY : mark);
  }

  /**
   * @param {number} cell
   * @param {string} mark
   * @returns {boolean} Whether anything changed.
   */
  set(cell, mark, extend = false) {
    const { position } = this.#attempt;
    const isAllowed = position.isOpen(cell) && !position.isComplete;
    return isAllowed && this.#attempt.play([[cell, mark]], extend);
  }

  /**
   * Toggles a cross, from which a drag may go on.
   * @param {number} place
   */
  hold(place) {
    this.#chooseBrush(place);
    if (this.set(place, this.#brush)) this.#afterStroke = this.#attempt.position;
  }

  /** @param {number} place */
  startStroke(place) {
    this.#chooseBrush(place);
    this.paint(place);
  }

  /** @param {number} place */
  paint(place) {
    const extend = this.#attempt.position === this.#afterStroke;
    if (this.#markAt(place) !== BULB && this.set(place, this.#brush, extend)) {
      this.#afterStroke = this.#attempt.position;
    }
  }

  /** @param {number} cell */
  crossOutAround(cell) {
    this.#crossOut((count) => count.cells.includes(cell));
  }

  /**
   * Crosses out the empty cells of some counts, if they are met.
   * @param {(count: Count) => boolean} isWanted
   */
  #crossOut(isWanted) {
    const { position } = this.#attempt;
    const met = position.board.counts.filter(
      (at) => isWanted(at) && position.stateOf(at) === "met",
    );
    const cells = met.flatMap((count) => count.cells).filter((at) => this.#markAt(at) === EMPTY);
    const hasMoved = !position.isComplete && this.#attempt.play(allAs(CROSS, cells));
    if (!hasMoved) announce("Nothing to cross out here.");
  }

  /**
   * A drag from a cross rubs crosses out, and from anywhere else it lays them.
   * @param {number} start
   */
  #chooseBrush(start) {
    this.#brush = this.#markAt(start) === CROSS ? EMPTY : CROSS;
    this.#afterStroke = null;
  }

  /** @param {number} place */
  #markAt(place) {
    return this.#attempt.position.marks[place];
  }
}
