// The screen on which one puzzle is played. It joins the board, the card, the buttons and the keys.

import { Adviser, NUDGE_KEY, whatIsLeft } from "./adviser.js";
import { Attempt } from "./attempt.js";
import { BoardView } from "./board_view.js";
import { Camera } from "./camera.js";
import { countDown, showCard } from "./card.js";
import { contents, readPuzzle, titleOf, unpackHelp } from "./data.js";
import { announce, byId, element, showScreen, update } from "./dom.js";
import { finishAdvice } from "./finish.js";
import { KeyInput } from "./key_input.js";
import { isOnShow, legendLine } from "./legend.js";
import { Marker } from "./marker.js";
import { PointerInput } from "./pointer_input.js";
import { placementsInWords } from "./position.js";
import { isAboutOpen, setting, showAbout } from "./settings.js";
import { isAllKept } from "./storage.js";
import { capitalised, clockTime, quantity } from "./words.js";

/** @import { Advice } from "./card.js" */
/** @import { Position } from "./position.js" */

const TICK_MILLISECONDS = 500;
const ZOOM_STEP = 1.3;
const HISTORY = /** @type {const} */ ([
  ["undo", "Undone"],
  ["redo", "Redone"],
  ["reset", "Reset"],
]);
const NOT_KEPT = "This browser will not keep your progress once this tab is closed.";
/** The button that each key presses. @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  z: "undo",
  "ctrl+z": "undo",
  y: "redo",
  "ctrl+y": "redo",
  "ctrl+shift+z": "redo",
  r: "reset",
  c: "check",
  [NUDGE_KEY]: "nudge",
  h: "hint",
  i: "left",
  p: "pause",
  "?": "about",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
};

export class PlayScreen {
  #number;
  #listing;
  #attempt;
  #view;
  #camera;
  #marker;
  #keys;
  #advice = /** @type {Advice | null} */ (null);
  #isPaused = false;

  /**
   * @param {number} number The puzzle's, from 1.
   * @param {AbortSignal} signal Aborted when another screen takes this one's place.
   */
  constructor(number, signal) {
    const { board, help } = readPuzzle(number);
    showScreen("play-screen");
    this.#number = number;
    this.#listing = contents.puzzles[number - 1];
    byId("title").textContent = titleOf(number);
    byId("facts").textContent = this.#listing.facts;
    byId("back").hidden = contents.puzzles.length === 1;
    this.#attempt = new Attempt(this.#listing, board, (before) => this.#showMove(before));
    this.#view = new BoardView(board);
    this.#view.draw({ position: this.#attempt.position, showsErrors: false }); // to be measured
    this.#marker = new Marker(this.#attempt);
    this.#connectHistory();
    this.#connectButtons();
    this.#connectHelp(help, signal);
    this.#camera = new Camera(
      board,
      this.#view.places,
      `view:${this.#listing.fingerprint}`,
      signal,
    );
    this.#keys = new KeyInput(board, this.#view.places, this.#marker, this.#camera);
    new PointerInput(this.#marker, this.#camera);
    this.#connectWindow(signal);
    this.#showPosition();
  }

  #connectHistory() {
    for (const [id, done] of HISTORY) {
      byId(id).onclick = () => {
        const before = this.#attempt.position;
        if (!this.#isCovered) this.#attempt[id]();
        if (this.#attempt.position === before) announce(`Nothing to ${id}.`);
        else announce(`${done}. ${byId("last-move").textContent}`);
      };
    }
  }

  #connectButtons() {
    const { legend } = this.#attempt.position.board;
    const heading = `${titleOf(this.#number)}. ${this.#listing.facts}.`;
    const actions = {
      left: () => this.#ask(() => this.#advise(this.#whatIsLeft("Not done yet"))),
      about: () => showAbout([this.#listing], heading, legend.map(legendLine)),
      "zoom-in": () => this.#camera.zoom(ZOOM_STEP),
      "zoom-out": () => this.#camera.zoom(1 / ZOOM_STEP),
      fit: () => this.#camera.zoom(0),
      pause: () => this.#cover(!this.#isPaused),
      uncover: () => this.#cover(false),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  }

  /**
   * @param {string} packed
   * @param {AbortSignal} signal
   */
  #connectHelp(packed, signal) {
    const commands = /** @type {const} */ (["check", "nudge", "hint"]);
    if (!packed) {
      for (const id of commands) byId(id).remove();
      byId("pause").replaceWith(element("p", { role: "timer" }, byId("clock")));
      return;
    }
    const ready = unpackHelp(packed).then(
      (help) => new Adviser(this.#attempt, help, (advice) => this.#advise(advice)),
    );
    for (const id of commands) {
      byId(id).onclick = async () => {
        const adviser = await ready.catch(() => null);
        if (signal.aborted || (id === "nudge" && this.#followUp(NUDGE_KEY))) return;
        const lack = { title: "No help", text: "This browser is too old for it.", icon: "warning" };
        this.#ask(() => (adviser ? adviser[id]() : this.#advise(lack)));
      };
    }
  }

  /** @param {AbortSignal} signal */
  #connectWindow(signal) {
    const catchUp = () => {
      this.#attempt.catchUp();
      this.#drawControls();
    };
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("settings", () => this.#showPosition(), { signal });
    addEventListener("storage", (event) => event.key?.includes(":time:") || catchUp(), { signal });
    document.addEventListener("visibilitychange", catchUp, { signal });
    const timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isAboutOpen() || event.altKey) return;
    const isChord = event.ctrlKey || event.metaKey;
    const key = (isChord ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + event.key.toLowerCase();
    const focused = document.activeElement;
    const isOnBoard = byId("grid").contains(focused);
    if (focused?.matches("a, button") && ["enter", " "].includes(key)) return;
    if (focused === byId("card-words") && ["arrowup", "arrowdown", " "].includes(key)) return;
    if (key === "escape") this.#advice?.onClose?.();
    else if (!(isOnBoard && key.startsWith("arrow")) && this.#followUp(key)) event.preventDefault();
    else if (key in SHORTCUTS) document.getElementById(SHORTCUTS[key])?.click();
    else if (this.#isCovered || !this.#keys.press(key, event.shiftKey)) return;
    event.preventDefault();
  }

  /**
   * Presses the card's button for a key.
   * @param {string} key
   * @returns {boolean} Whether there is one.
   */
  #followUp(key) {
    const button = this.#advice?.buttons?.find((each) => each.keys?.includes(key));
    if (button && !button.isDisabled) button.action();
    return Boolean(button);
  }

  /**
   * Answers a question about the board, unless that is hidden or complete.
   * @param {() => void} answer
   */
  #ask(answer) {
    this.#attempt.catchUp();
    if (this.#attempt.position.isComplete) this.#showPosition();
    else if (!this.#isCovered) answer();
  }

  /** @param {string} title */
  #whatIsLeft(title) {
    return whatIsLeft(this.#attempt.position, title, (advice) => this.#advise(advice));
  }

  /** @param {Position} before */
  #showMove(before) {
    const { position } = this.#attempt;
    this.#showPosition();
    const changes = placementsInWords(position.board, position.changesFrom(before), "is now");
    announce(`${changes} ${byId("dark-cells").textContent}.`);
  }

  /** Shows the board with only what needs saying unasked. The board then keeps still. */
  #showPosition() {
    const { isComplete, darkCells } = this.#attempt.position;
    if (this.#isCovered || darkCells.length) this.#show(null);
    else if (!isComplete)
      this.#advise({ ...this.#whatIsLeft("All lit, but not done"), inView: [] });
    else this.#show(finishAdvice(this.#number, this.#attempt, (advice) => this.#show(advice)));
  }

  /** @param {Advice} advice */
  #advise(advice) {
    this.#show({ onClose: () => this.#show(null), ...advice });
  }

  /** @param {Advice | null} advice */
  #show(advice) {
    const { position } = this.#attempt;
    this.#advice = advice;
    this.#view.draw({ position, showsErrors: setting("errors") === "shown", ...advice?.picture });
    this.#drawControls();
    byId("sheet").classList.toggle("complete", position.isComplete);
    if (showCard(advice)) this.#keys.focus();
    this.#camera.closeUp(advice?.closeUps ?? []);
    if (advice?.inView?.length) this.#camera.reveal(advice.inView[0]);
  }

  get #isCovered() {
    return contents.hasHelp ? this.#isPaused : !this.#attempt.progress.startedAt;
  }

  /** @param {boolean} isPaused */
  #cover(isPaused) {
    this.#isPaused = isPaused;
    if (!contents.hasHelp) this.#attempt.start();
    this.#showPosition();
    if (isPaused) byId("uncover").focus();
    else this.#keys.focus();
  }

  #drawControls() {
    const { position, progress } = this.#attempt;
    const isCovered = this.#isCovered;
    byId("stage").classList.toggle("covered", isCovered);
    byId("strip").inert = isCovered;
    byId("uncover").textContent = contents.hasHelp ? "Resume" : "Start";
    const leaving = isAllKept() ? ", even if you leave." : `. ${NOT_KEPT}`;
    byId("cover-text").textContent = contents.hasHelp
      ? "The clock is stopped."
      : `The clock runs from Start until you finish${leaving}`;
    const usable = {
      undo: progress.made > 0,
      redo: progress.made < progress.moves.length,
      reset: position.marks.join("") !== position.board.symbols,
    };
    for (const [id, isUsable] of Object.entries(usable)) {
      update(byId(id), "aria-disabled", String(isCovered || !isUsable));
    }
    const dark = quantity(position.darkCells.length, position.board.words.cell);
    byId("dark-cells").textContent = capitalised(`${dark} to light`);
    this.#tick();
    this.#drawCardAtRest();
  }

  #drawCardAtRest() {
    const { words, legend } = this.#attempt.position.board;
    const taps = this.#marker.usesToggle
      ? `Tap to place or remove a ${words.bulb}. Hold for a cross.`
      : `Tap for a ${words.bulb}, again for a cross, and again to clear.`;
    const warning = isAllKept() || this.#isCovered ? [] : [NOT_KEPT];
    const lines = [...warning, taps, this.#listing.lesson || this.#listing.rules];
    const errors = legend.filter(isOnShow).map(legendLine);
    byId("at-rest").replaceChildren(...errors, ...lines.map((line) => element("p", {}, line)));
  }

  #tick() {
    const attempt = this.#attempt;
    attempt.tick(!(this.#isCovered || document.hidden));
    byId("clock").textContent = setting("clock") === "shown" ? clockTime(attempt.seconds) : "";
    if (contents.hasHelp) countDown(attempt.hintWait);
  }
}
