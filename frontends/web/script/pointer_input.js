// Fingers and the mouse on the board: tap, hold, drag, pan and pinch.

import { byId } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Marker } from "./marker.js" */
/** @typedef {{x: number, y: number}} Point */

const HOLD_MILLISECONDS = 450;
const CLICK_MILLISECONDS = 600; // within which a click is only the echo of a press
const SLIP = 10; // pixels that a tap may wander
const STRIDE = 4; // pixels between the points at which a fast drag is sampled

export class PointerInput {
  #marker;
  #camera;
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  #pointers = new Map();
  /** A press is undecided until it lasts, moves or ends. */
  #gesture = /** @type {"undecided" | "stroke" | "pan"} */ ("pan");
  #start = { x: 0, y: 0, place: -1 };
  #holdTimer = 0;
  #releasedAt = -Infinity;

  /**
   * @param {Marker} marker
   * @param {Camera} camera
   */
  constructor(marker, camera) {
    this.#marker = marker;
    this.#camera = camera;
    const sheet = byId("sheet");
    sheet.onpointerdown = (event) => this.#press(event);
    sheet.onpointermove = (event) => this.#move(event);
    sheet.onpointerup = sheet.onpointercancel = (event) => this.#release(event);
    sheet.oncontextmenu = (event) => event.preventDefault();
    sheet.onclick = (event) => {
      // A screen reader may click without pressing.
      const isEcho = event.isTrusted && event.timeStamp - this.#releasedAt < CLICK_MILLISECONDS;
      if (!isEcho) marker.tap(placeOf(event.target));
    };
    sheet.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      camera.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, pointOf(event));
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, pointOf(event));
    this.#start = { ...pointOf(event), place: placeOf(event.target) };
    byId("sheet").setPointerCapture(event.pointerId);
    this.#camera.hold(true);
    if (this.#pointers.size > 1 || event.button === 1) {
      this.#decide("pan");
    } else if (event.button === 2 || event.ctrlKey) {
      this.#hold();
    } else {
      this.#decide("undecided");
      this.#holdTimer = setTimeout(() => this.#hold(), HOLD_MILLISECONDS);
    }
  }

  #hold() {
    this.#decide("stroke");
    this.#marker.hold(this.#start.place);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, point] = [this.#pointers.get(event.pointerId), pointOf(event)];
    if (!last) return;
    if (this.#gesture === "undecided") {
      if (distance(point, this.#start) < SLIP) return;
      const pans = event.pointerType !== "mouse" && this.#camera.isCropped;
      if (!pans && placeAt(point) === this.#start.place) return;
      this.#decide(pans ? "pan" : "stroke");
      if (!pans) this.#marker.startStroke(this.#start.place);
    }
    this.#pointers.set(event.pointerId, point);
    if (this.#gesture === "stroke") this.#paint(last, point);
    else this.#pan(last, point);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #paint(from, to) {
    const strides = Math.ceil(distance(from, to) / STRIDE);
    const points = Array.from({ length: strides }, (_, n) => between(from, to, (n + 1) / strides));
    for (const place of new Set(points.map(placeAt))) this.#marker.paint(place);
  }

  /**
   * One finger drags the board. Two also stretch it.
   * @param {Point} from
   * @param {Point} to
   */
  #pan(from, to) {
    const other = [...this.#pointers.values()].find((point) => point !== to);
    const { size } = this.#pointers;
    if (other) {
      this.#camera.pinch(distance(to, other) / distance(from, other) || 1, between(from, other));
    }
    this.#camera.pan((to.x - from.x) / size, (to.y - from.y) / size);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const isTap = this.#gesture === "undecided" && event.type === "pointerup";
    this.#decide("pan");
    this.#releasedAt = event.timeStamp;
    if (isTap) this.#marker.tap(this.#start.place);
    this.#camera.hold(this.#pointers.size > 0);
  }

  /** @param {"undecided" | "stroke" | "pan"} gesture */
  #decide(gesture) {
    clearTimeout(this.#holdTimer);
    this.#gesture = gesture;
  }
}

/**
 * The place that an element is part of, or -1.
 * @param {EventTarget | null} target
 */
export function placeOf(target) {
  const found = target instanceof Element ? target.closest("[data-place]") : null;
  return Number(found?.getAttribute("data-place") ?? -1);
}

/** @param {Point} point */
function placeAt({ x, y }) {
  return placeOf(document.elementFromPoint(x, y));
}

/** @param {MouseEvent} event */
function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * @param {Point} first
 * @param {Point} second
 */
function distance(first, second) {
  return Math.hypot(first.x - second.x, first.y - second.y);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function between(from, to, share = 0.5) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
