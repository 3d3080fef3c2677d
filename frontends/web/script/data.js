// What Python wrote into the page. A cell is a number, in reading order. A place is a cell, or one
// of the rows' and then the columns' totals, which are numbered after the cells.

import { byId } from "./dom.js";

/**
 * @typedef {object} Listing
 * @property {string} fingerprint
 * @property {string} title
 * @property {string} facts
 * @property {string} variant
 * @property {string} section
 * @property {string} lesson
 * @property {string} rules
 * @property {string[]} grid Empty in a contest.
 *
 * @typedef {{title: string, hasHelp: boolean, hintWait: number, puzzles: Listing[]}} Contents
 *
 * @typedef {object} Count Cells that must hold exactly `target` bulbs.
 * @property {string} name
 * @property {string} noun
 * @property {number} target
 * @property {number[]} cells
 * @property {number[]} places Where it is drawn.
 *
 * @typedef {object} Courtyards Each list has an entry for each cell.
 * @property {(number | null)[]} shades
 * @property {number[]} borders A bit for each side, then each corner, clockwise from the top.
 * @property {number[]} outlines The same, also along walls and the board's edge.
 * @property {string[]} labels
 *
 * @typedef {object} Pattern One that marks an error.
 * @property {string} selector Finds it on the board.
 * @property {string} classes Those of a cell that shows it.
 * @property {string} sample That cell's number, if any.
 * @property {string} text
 *
 * @typedef {object} Board
 * @property {number} rows
 * @property {number} columns
 * @property {string} symbols For each cell, "." if it is open, and else "#" or its wall's number.
 * @property {number[][]} beams
 * @property {Count[]} counts
 * @property {string[]} rowTotals
 * @property {string[]} columnTotals
 * @property {Courtyards | null} courtyards
 * @property {{bulb: string, cell: string, clash: string}} words
 * @property {Pattern[]} legend
 * @property {string} controls
 *
 * @typedef {{bulbs: number[], crosses: number[]}} Marks
 * @typedef {[name: string, place: number]} Sign
 * @typedef {{text: string, place: number, at: [number, number], isRoom: boolean}} Label
 *
 * @typedef {object} Frame One idea of a reason.
 * @property {"observe" | "suppose" | "follow" | "break" | "conclude"} role
 * @property {string[]} texts For one mark of the step still to make, for two, and so on.
 * @property {Marks} marks
 * @property {Marks} imagined
 * @property {number[]} counts Those that it cites.
 * @property {number[]} bounded Those to draw a line round.
 * @property {number[]} subjects The places that its text speaks of.
 * @property {number[]} spotlit
 * @property {Sign[]} signs
 * @property {{cells: number[], pieces: string[]}[]} rods A cell lies between each two pieces.
 * @property {Label[]} labels
 *
 * @typedef {object} Step A deduction, which holds on any board that has the marks it needs.
 * @property {string} name
 * @property {number} level
 * @property {Marks} needs
 * @property {Marks} marks
 * @property {number[]} free The cells that its frames take to be dark and unmarked.
 * @property {number[]} dark Any others that they take to be dark.
 * @property {Frame} where
 * @property {string | null} question Null if it is too obvious for a nudge.
 * @property {Frame[]} frames
 *
 * @typedef {object} Help
 * @property {number[]} solution Its bulbs.
 * @property {Step[]} steps Easiest first.
 * @property {string[]} boundaries An SVG path for each count.
 */

/** @type {Contents} */
export const contents = JSON.parse(byId("contents-data").textContent);

/**
 * A puzzle's data, which is not parsed until now.
 * @param {number} number From 1.
 * @returns {{board: Board, help: string}}
 */
export function readPuzzle(number) {
  return JSON.parse(byId(`puzzle-${number}`).textContent);
}

/**
 * @param {string} packed
 * @returns {Promise<Help>}
 */
export async function unpackHelp(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @param {number} number */
export function titleOf(number) {
  return contents.puzzles[number - 1].title || `No. ${number}`;
}

/**
 * The page's title and the puzzle's, if they differ.
 * @param {number} number
 */
export function fullTitleOf(number) {
  return [...new Set([contents.title, titleOf(number)])].join(": ");
}
