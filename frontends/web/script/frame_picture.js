// One frame of a reason, as the board shows it and as a screen reader says it.

import { BULB, EMPTY, placementsOf } from "./position.js";
import { capitalised, placeList } from "./words.js";

/** @import { Picture } from "./board_view.js" */
/** @import { Board, Frame, Help, Sign } from "./data.js" */
/** @import { Position } from "./position.js" */

/**
 * It flags no errors, so that the only broken rule is the one that the frame shows.
 * @param {Help} help
 * @param {Frame} frame
 * @param {Position} beneath
 * @returns {Picture}
 */
export function pictureOf(help, frame, beneath) {
  const imagined = placementsOf(frame.imagined);
  const position = beneath.with(imagined);
  const newlyLit = beneath.darkCells.filter((cell) => position.isLit(cell));
  /** @type {Sign[]} */
  const unplaced = placementsOf(frame.marks)
    .filter(([cell, mark]) => position.marks[cell] !== mark)
    .map(([cell, mark]) => [mark === BULB ? "unplaced-bulb" : "unplaced-cross", cell]);
  const marked = new Set(placementsOf(frame.marks).map(([cell]) => cell));
  const isBare = (/** @type {number} */ at) => position.marks[at] === EMPTY && !marked.has(at);
  const rods = frame.rods.flatMap(({ cells, pieces }) =>
    pieces.map((piece, index) => (index && isBare(cells[index - 1]) ? "L" : "M") + piece),
  );
  return {
    position,
    beneath,
    showsErrors: false,
    spotlit: new Set([...frame.spotlit, ...imagined.map(([cell]) => cell), ...newlyLit]),
    subjects: new Set(frame.subjects),
    signs: [...unplaced, ...frame.signs],
    labels: frame.labels,
    boundaries: frame.bounded.map((count) => help.boundaries[count]).join(""),
    rods: rods.join(""),
    isBroken: frame.role === "break",
  };
}

/**
 * What a frame's text means by "this" and "here", for someone who cannot see the signs.
 * @param {Board} board
 * @param {Frame} frame
 */
export function placesInWords(board, frame) {
  const listed = (/** @type {string} */ lead, /** @type {number[]} */ places) => {
    const cells = [...new Set(places)].filter((place) => board.symbols[place] === EMPTY);
    return cells.length ? [`${lead} ${placeList(board, cells, Infinity)}`] : [];
  };
  const signed = (/** @type {RegExp} */ kind) =>
    frame.signs.filter(([name]) => kind.test(name)).map(([, place]) => place);
  const parts = [
    ...frame.counts.map((count) => board.counts[count].name),
    ...listed("unlit at", frame.subjects),
    ...listed("pointing at", signed(/evidence/)),
    ...listed("places at", signed(/place/)),
    ...listed("counting twice at", signed(/double/)),
    ...frame.rods.flatMap(({ cells }) =>
      listed("a stretch with ends", [cells[0], ...cells.slice(-1)]),
    ),
    ...listed(`a ${board.words.bulb} at`, frame.marks.bulbs),
    ...listed("a cross at", frame.marks.crosses),
  ];
  return parts.map((part) => ` ${capitalised(part)}.`).join("");
}
