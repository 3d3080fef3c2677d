// The keys on the board, and the cell that has the focus.

import { announce, byId } from "./dom.js";
import { placeOf } from "./pointer_input.js";
import { BULB, CROSS, EMPTY } from "./position.js";

/** @import { Camera } from "./camera.js" */
/** @import { Board } from "./data.js" */
/** @import { Marker } from "./marker.js" */

/** @type {Record<string, {isAcross: boolean, way: number}>} */
const ARROWS = {
  arrowleft: { isAcross: true, way: -1 },
  arrowright: { isAcross: true, way: 1 },
  arrowup: { isAcross: false, way: -1 },
  arrowdown: { isAcross: false, way: 1 },
};

export class KeyInput {
  #places;
  #marker;
  #camera;
  #inReadingOrder;
  #inColumnOrder;
  #cursor;
  #isCrossing = false;

  /**
   * @param {Board} board
   * @param {HTMLElement[]} places
   * @param {Marker} marker
   * @param {Camera} camera
   */
  constructor({ symbols, columns }, places, marker, camera) {
    this.#places = places;
    this.#marker = marker;
    this.#camera = camera;
    const open = [...[...symbols].keys()].filter((cell) => symbols[cell] === EMPTY);
    this.#inReadingOrder = open;
    this.#inColumnOrder = [...open].sort((first, second) => (first % columns) - (second % columns));
    this.#cursor = open[0] ?? 0;
    places[this.#cursor].tabIndex = 0;
    byId("sheet").addEventListener("pointerdown", (event) => this.#moveTo(placeOf(event.target)));
    byId("grid").addEventListener("focusin", (event) => this.#moveTo(placeOf(event.target)));
  }

  focus() {
    this.#places[this.#cursor].focus({ preventScroll: true });
  }

  /**
   * @param {string} key In lower case.
   * @param {boolean} isShifted An arrow then lays crosses as it goes.
   * @returns {boolean} Whether it is one of the board's keys.
   */
  press(key, isShifted) {
    const [marker, cell] = [this.#marker, this.#cursor];
    /** @type {Record<string, () => void>} */
    const moves = {
      enter: () => marker.cycle(cell),
      " ": () => marker.cycle(cell),
      delete: () => marker.set(cell, EMPTY),
      backspace: () => marker.set(cell, EMPTY),
      l: () => marker.toggle(cell, BULB),
      x: () => marker.toggle(cell, CROSS),
      f: () => marker.crossOutAround(cell),
    };
    if (!(key in ARROWS || key in moves)) return false;
    if (key in ARROWS) this.#walk(ARROWS[key], isShifted);
    else moves[key]();
    this.#isCrossing = isShifted && key in ARROWS;
    this.focus();
    this.#camera.reveal(this.#cursor);
    // Not every screen reader notices that the name of the focused cell has changed.
    const name = this.#places[cell].getAttribute("aria-label") ?? "";
    if (key in moves && key !== "f") announce(name.slice(name.indexOf(":") + 1));
    return true;
  }

  /**
   * Goes to the next open cell ahead; past the edge, to the next in reading or column order.
   * @param {{isAcross: boolean, way: number}} arrow
   * @param {boolean} isCrossing
   */
  #walk({ isAcross, way }, isCrossing) {
    const order = isAcross ? this.#inReadingOrder : this.#inColumnOrder;
    if (isCrossing && !this.#isCrossing) this.#marker.startStroke(this.#cursor);
    this.#moveTo(order.at((order.indexOf(this.#cursor) + way) % order.length) ?? -1);
    if (isCrossing) this.#marker.paint(this.#cursor);
  }

  /** @param {number} place Only an open cell takes the cursor. */
  #moveTo(place) {
    if (!this.#inReadingOrder.includes(place)) return;
    this.#places[this.#cursor].tabIndex = -1;
    this.#places[place].tabIndex = 0;
    this.#cursor = place;
  }
}
