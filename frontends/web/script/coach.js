// Finds wrong marks and the next step, by looking up what Python worked out.

import { allAs, BULB, CROSS, EMPTY, placementsOf } from "./position.js";

/** @import { Frame, Help, Marks, Step } from "./data.js" */
/** @import { Placement, Position } from "./position.js" */
/**
 * @typedef {object} Deduction A step, as it is told on a player's board.
 * @property {Step} step
 * @property {Placement[]} placements What it adds to that board, bulbs first.
 * @property {number[]} aside The player's marks that its frames did not foresee.
 * @property {Position} position The board without those, on which the frames are drawn.
 * @property {Frame[]} frames Each has just one text.
 */

/**
 * The puzzle has one solution, so a mark is wrong just when it differs from that.
 * @param {Help} help
 * @param {Position} position
 */
export function wrongMarks(help, { marks }) {
  const bulbs = new Set(help.solution);
  return [...marks.keys()].filter((cell) => marks[cell] === (bulbs.has(cell) ? CROSS : BULB));
}

/**
 * The easiest step on a board that has no mistake and is not complete.
 * Among the easiest, one that makes a nudge's marks, or else the marks that it needs, comes first.
 * @param {Help} help
 * @param {Position} position
 * @param {Step} [nudged]
 * @returns {Deduction & {isOnTopic: boolean}}
 */
export function findHint(help, position, nudged) {
  const found = easiest(help.steps, position, position);
  if (!nudged) return { ...found, isOnTopic: false };
  const aims = missing(holds(nudged, position) ? nudged.marks : nudged.needs, position);
  const aimsOf = (/** @type {Step} */ { marks }) =>
    placementsOf(marks).filter(([cell]) => aims.some(([aim]) => aim === cell));
  const step = [nudged, ...help.steps].find(
    (each) => each.level === found.step.level && holds(each, position) && aimsOf(each).length,
  );
  if (!step) return { ...found, isOnTopic: false };
  return { ...easiest([step], position, position), placements: aimsOf(step), isOnTopic: true };
}

/**
 * The same, but beyond the obvious crosses. A first frame passes over any that it relies on.
 * @param {Help} help
 * @param {Position} position
 */
export function findNudge(help, position) {
  const obvious = help.steps.filter((step) => !step.question && holds(step, position));
  const crossed = position.with(obvious.flatMap((step) => missing(step.marks, position)));
  const found = easiest(help.steps, crossed, position);
  const cells = found.step.needs.crosses.filter((cell) => position.isFree(cell));
  const used = cells.flatMap((at) => obvious.find((step) => step.marks.crosses.includes(at)) ?? []);
  if (cells.length) found.frames.unshift(passingOver([...new Set(used)], cells, position));
  return found;
}

/**
 * @param {Step[]} steps
 * @param {Position} known All that a step may rely on.
 * @param {Position} position The player's own marks.
 * @returns {Deduction}
 */
function easiest(steps, known, position) {
  const useful = steps.filter((step) => holds(step, known) && missing(step.marks, known).length);
  const rivals = useful.filter((step) => step.level === useful[0].level);
  const step = rivals.find((rival) => !unforeseen(rival, position).length) ?? rivals[0];
  const aside = unforeseen(step, position);
  const bare = position.with(allAs(EMPTY, aside));
  const shown = bare.with(missing(step.needs, bare));
  const placements = missing(step.marks, position);
  return { step, placements, aside, position: shown, frames: framesOn(shown, step) };
}

/**
 * @param {Step} step
 * @param {Position} position
 */
function holds({ needs }, position) {
  const hasBulbs = needs.bulbs.every((cell) => position.marks[cell] === BULB);
  return hasBulbs && !needs.crosses.some((cell) => position.isFree(cell));
}

/**
 * Those of some right marks that a board lacks. A lit cell needs no cross.
 * @param {Marks} marks
 * @param {Position} position
 */
function missing(marks, position) {
  return placementsOf(marks).filter(([cell]) => position.isFree(cell));
}

/**
 * The marks that would make a step's words untrue, though not its conclusion.
 * @param {Step} step
 * @param {Position} position
 */
function unforeseen({ free, dark }, position) {
  const crosses = free.filter((cell) => position.marks[cell] === CROSS);
  const bulbs = [...free, ...dark].flatMap((cell) => position.lighters[cell]);
  return [...new Set([...crosses, ...bulbs])].sort((first, second) => first - second);
}

/**
 * A step's frames, less whatever they say of marks that are already made.
 * @param {Position} position
 * @param {Step} step
 * @returns {Frame[]}
 */
function framesOn(position, step) {
  const cells = [...step.marks.bulbs, ...step.marks.crosses];
  const made = new Set(cells.filter((cell) => !position.isFree(cell)));
  const isNew = (/** @type {number} */ cell) => !made.has(cell);
  return step.frames.map((frame) => ({
    ...frame,
    texts: [frame.texts[Math.min(cells.length - made.size, frame.texts.length) - 1]],
    marks: { bulbs: frame.marks.bulbs.filter(isNew), crosses: frame.marks.crosses.filter(isNew) },
    signs: frame.signs.filter(([, place]) => isNew(place)),
  }));
}

/**
 * @param {Step[]} steps Obvious ones.
 * @param {number[]} cells Those of their crosses that matter.
 * @param {Position} position
 * @returns {Frame}
 */
function passingOver(steps, cells, { board }) {
  const frames = steps.map((step) => step.where);
  const { noun } = board.counts[frames[0].counts[0]];
  const subject = steps.length > 1 ? "these finished clues rule" : `this finished ${noun} rules`;
  const object = cells.length > 1 ? `these ${board.words.cell}s` : `this ${board.words.cell}`;
  const evidence = cells.map((cell) => /** @type {[string, number]} */ (["evidence", cell]));
  return {
    ...frames[0],
    texts: [`First, ${subject} out ${object}.`],
    counts: frames.flatMap((frame) => frame.counts),
    bounded: frames.flatMap((frame) => frame.bounded),
    subjects: frames.flatMap((frame) => frame.subjects),
    spotlit: frames.flatMap((frame) => frame.spotlit),
    signs: [...evidence, ...frames.flatMap((frame) => frame.signs)],
  };
}
