// The card beside the board, which shows every answer and reads it out.

import { byId, element } from "./dom.js";
import { quantity } from "./words.js";

/** @import { Picture } from "./board_view.js" */
/**
 * @typedef {object} FollowUp A button that follows from an answer.
 * @property {string} label
 * @property {() => void} action
 * @property {string[]} [keys]
 * @property {string} [icon] Shown in place of its label.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isDisabled]
 *
 * @typedef {object} Advice
 * @property {string} title
 * @property {string} text
 * @property {string} icon
 * @property {"plain" | "good" | "bad" | "finish"} [tone]
 * @property {string} [footnote]
 * @property {string} [spoken] More, for a screen reader only.
 * @property {string} [counter] Which frame this is.
 * @property {FollowUp[]} [buttons]
 * @property {() => void} [onClose] With one, the card has a button that closes it.
 * @property {Partial<Picture>} [picture] What the board shows along with it.
 * @property {number[]} [inView] The places to bring into view.
 * @property {number[][]} [closeUps] Places to magnify: the first of these lists that fits.
 */

/**
 * @param {Advice | null} advice
 * @returns {boolean} Whether the focus was on a button that has gone, with none to take its place.
 */
export function showCard(advice) {
  const row = byId("card-buttons");
  const focused = row.contains(document.activeElement) ? document.activeElement : null;
  const buttons = (advice?.buttons ?? []).map(buttonOf);
  byId("card").className = advice ? (advice.tone ?? "plain") : "at-rest";
  byId("status").replaceChildren(...(advice ? wordsOf(advice) : []));
  byId("card-words").scrollTop = 0;
  row.replaceChildren(...buttons);
  if (advice?.counter) row.prepend(element("span", { class: "counter" }, advice.counter));
  if (advice?.onClose) {
    const close = element("button", {
      class: "quiet",
      "data-icon": "close",
      "aria-label": "Close",
    });
    close.onclick = advice.onClose;
    row.append(close);
  }
  const usable = buttons.filter((button) => !button.disabled);
  const heir = usable.find((each) => each.textContent === focused?.textContent) ?? usable.at(-1);
  if (focused) heir?.focus();
  return Boolean(focused && !heir);
}

/**
 * Adds the wait for the next hint to the card, and leaves the rest of it as it is.
 * @param {number} seconds
 */
export function showWait(seconds) {
  document.getElementById("wait")?.remove();
  const count = element("span", { "aria-live": "off" }); // so that only the first is read out
  byId("status").prepend(element("p", { id: "wait" }, "The next hint is ready in ", count, ". "));
  byId("card-words").scrollTop = 0;
  countDown(seconds);
}

/** @param {number} seconds Until the next hint. */
export function countDown(seconds) {
  byId("hint-wait").dataset.seconds = String(seconds || "");
  const wait = document.getElementById("wait");
  if (seconds) wait?.firstElementChild?.replaceChildren(quantity(seconds, "second"));
  else wait?.remove();
}

/** @param {Advice} advice */
function wordsOf({ title, text, icon, spoken = "", footnote }) {
  return [
    element("h2", { "data-icon": icon }, title),
    " ",
    element("p", {}, text, element("span", { class: "spoken" }, spoken)),
    ...(footnote ? [" ", element("p", { class: "footnote" }, footnote)] : []),
  ];
}

/** @param {FollowUp} followUp */
function buttonOf({ label, icon, action, isPrimary, isDisabled = false }) {
  const words = element("span", icon ? { class: "spoken" } : {}, label);
  const button = element("button", icon ? { "data-icon": icon } : {}, words);
  button.classList.toggle("primary", Boolean(isPrimary));
  button.disabled = isDisabled;
  button.onclick = action;
  return button;
}
