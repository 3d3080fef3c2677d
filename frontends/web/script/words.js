// The wording that depends on how the player has marked the board. Places count from 1.

/** @import { Board } from "./data.js" */
/** @import { Result } from "./attempt.js" */

/**
 * @param {Board} board
 * @param {number} cell
 */
export function placeName({ columns }, cell) {
  return `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
}

/**
 * Such as "r1c2, r3c4 and 5 more".
 * @param {Board} board
 * @param {number[]} cells
 */
export function placeList({ columns }, cells, most = 8) {
  const names = cells.map((cell) => `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}`);
  if (names.length > most) names.splice(most - 1, Infinity, `${names.length - most + 1} more`);
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function quantity(number, noun) {
  return `${number || "no"} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/**
 * @param {Result} result
 * @param {{showsTime: boolean, isReplay?: boolean}} how
 */
export function finishInWords({ seconds, helps }, { showsTime, isReplay = false }) {
  const helped = ["without help", "with help once"][helps] ?? `with help ${helps} times`;
  return ["Solved", isReplay && "again", showsTime && `in ${clockTime(seconds)}`, helped]
    .filter(Boolean)
    .join(" ");
}
