// Check, Nudge, Hint and What's left: what each says, and what it offers next.

import { showWait } from "./card.js";
import { findHint, findNudge, wrongMarks } from "./coach.js";
import { pictureOf, placesInWords } from "./frame_picture.js";
import { allAs, BULB, EMPTY, placementsInWords } from "./position.js";
import { placeList, placeName } from "./words.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Advice } from "./card.js" */
/** @import { Deduction } from "./coach.js" */
/** @import { Frame, Help, Step } from "./data.js" */
/** @import { Position } from "./position.js" */

export const NUDGE_KEY = "g";
const WHY_KEY = "w";
const APPLY_KEY = "k";
/** @type {Record<Frame["role"], Pick<Advice, "icon" | "tone">>} */
const STYLES = {
  observe: { icon: "search" },
  suppose: { icon: "trial" },
  follow: { icon: "trial" },
  break: { icon: "warning", tone: "bad" },
  conclude: { icon: "check", tone: "good" },
};

/**
 * @param {"target" | "problem"} sign
 * @param {number[]} places
 * @returns {Pick<Advice, "picture" | "inView">}
 */
function pointingAt(sign, places) {
  return { picture: { signs: places.map((place) => [sign, place]) }, inView: places };
}

/**
 * One of the reasons why a board is not complete. The rules alone tell these.
 * @param {Position} position
 * @param {string} title
 * @param {(advice: Advice) => void} show
 * @returns {Advice}
 */
export function whatIsLeft(position, title, show, index = 0) {
  const problems = position.problems();
  const { text, places } = problems[index];
  const action = () => show(whatIsLeft(position, title, show, (index + 1) % problems.length));
  const buttons = problems.length > 1 ? [{ label: "Next", keys: ["i"], action }] : [];
  const counter = buttons.length ? `${index + 1} of ${problems.length}` : "";
  return { title, text, ...STYLES.break, ...pointingAt("problem", places), buttons, counter };
}

/** Its commands are for a board that is not complete. */
export class Adviser {
  #attempt;
  #help;
  #show;
  #board;
  /** The last nudge, and the board on which it was given. */
  #nudged = /** @type {{step: Step, position: Position} | null} */ (null);

  /**
   * @param {Attempt} attempt
   * @param {Help} help
   * @param {(advice: Advice) => void} show
   */
  constructor(attempt, help, show) {
    this.#attempt = attempt;
    this.#help = help;
    this.#show = show;
    this.#board = attempt.position.board;
  }

  check() {
    if (this.#tellsOfMistake()) return;
    const text = "No mistakes so far: the board can still be completed.";
    this.#show({ title: "So far, so good", text, ...STYLES.conclude });
  }

  hint() {
    const wait = this.#attempt.hintWait;
    if (wait) {
      showWait(wait);
    } else if (!this.#tellsOfMistake()) {
      const found = findHint(this.#help, this.#attempt.position, this.#nudged?.step);
      const [cell, mark] = found.placements[0];
      const why = () => this.#play(found, 0, found.position.with([[cell, mark]]), advice);
      /** @type {Advice} */
      const advice = {
        title: "Hint",
        text: `A ${this.#nameOf(mark)} goes at ${placeName(this.#board, cell)}.`,
        footnote: this.#linkToNudge(found),
        icon: "bulb",
        ...pointingAt("target", [cell]),
        buttons: [{ label: "Why?", keys: [WHY_KEY], action: why }],
      };
      this.#attempt.placeHint([cell, mark]);
      if (!this.#attempt.position.isComplete) this.#show(advice);
    }
  }

  /**
   * Why a hint that follows a nudge is another step.
   * @param {ReturnType<typeof findHint>} hint
   */
  #linkToNudge({ step, isOnTopic }) {
    if (this.#nudged?.position !== this.#attempt.position || this.#nudged.step === step) return "";
    return isOnTopic
      ? "It leads to the nudge’s step."
      : "It is easier than the nudge’s step, so it comes first.";
  }

  /** Says where to look. Its button leads on to the technique, and then to the reason. */
  nudge() {
    if (this.#tellsOfMistake()) return;
    this.#attempt.countHelp();
    const found = findNudge(this.#help, this.#attempt.position);
    this.#nudged = { step: found.step, position: this.#attempt.position };
    const { name, where, question } = found.step;
    const beneath = this.#attempt.position.with(allAs(EMPTY, found.aside));
    const stage = this.#adviceOf(found, where, beneath);
    const onward = (/** @type {string} */ label, /** @type {() => void} */ action) => [
      { label, keys: [NUDGE_KEY], action },
    ];
    const play = () => this.#play(found, 0, found.position, this.#conclusion(found));
    const technique = {
      title: name,
      text: question ?? "",
      buttons: onward("Show the reason", play),
    };
    const buttons = onward("Which technique?", () => this.#show({ ...stage, ...technique }));
    this.#show({ ...stage, title: "Nudge", buttons });
  }

  /**
   * Shows one frame of a reason.
   * @param {Deduction} found
   * @param {number} index
   * @param {Position} after The board beneath the conclusion.
   * @param {Advice} ending What stays once the frames are played. The last has its primary button.
   */
  #play(found, index, after, ending) {
    const { frames } = found;
    const [frame, isLast] = [frames[index], index === frames.length - 1];
    const turnBy = (/** @type {number} */ count) => () =>
      index + count < frames.length
        ? this.#play(found, index + count, after, ending)
        : this.#show(ending);
    const onward = [NUDGE_KEY, WHY_KEY, "arrowright"];
    this.#show({
      ...this.#adviceOf(found, frame, isLast ? after : found.position),
      counter: frames.length > 1 ? `${index + 1} of ${frames.length}` : "",
      closeUps: [frames.flatMap((each) => each.spotlit), frame.spotlit],
      buttons: [
        {
          label: "Previous",
          icon: "back",
          keys: ["arrowleft"],
          action: turnBy(-1),
          isDisabled: !index,
        },
        { label: isLast ? "Done" : "Next", keys: onward, action: turnBy(1) },
        ...(ending.buttons ?? []).filter((button) => isLast && button.isPrimary),
      ],
    });
  }

  /**
   * @param {Deduction} found
   * @param {Frame} frame
   * @param {Position} beneath
   * @returns {Advice}
   */
  #adviceOf({ step, aside, frames }, frame, beneath) {
    const isFirstTagged = frame === frames.find((each) => each.labels.length);
    const notes = [
      isFirstTagged && `The tags number the ${this.#board.words.bulb}s.`,
      aside.length && `Shown without your right ${this.#marksAt(aside)}.`,
    ];
    return {
      title: step.name,
      text: frame.texts[0],
      spoken: placesInWords(this.#board, frame),
      footnote: notes.filter(Boolean).join(" "),
      ...STYLES[frame.role],
      picture: pictureOf(this.#help, frame, beneath),
      closeUps: [frame.spotlit],
    };
  }

  /**
   * The card that stays after a nudge, and outlines the cells that it settled.
   * @param {Deduction} found
   * @returns {Advice}
   */
  #conclusion({ step, placements }) {
    const cells = placements.map(([cell]) => cell);
    const action = () => this.#attempt.play(placements);
    return {
      title: step.name,
      text: placementsInWords(this.#board, placements, "goes"),
      ...STYLES.conclude,
      ...pointingAt("target", cells),
      buttons: [{ label: "Apply", keys: [APPLY_KEY], action, isPrimary: true }],
    };
  }

  /** If there is a mistake, says so, but not where until the player asks. */
  #tellsOfMistake() {
    const wrong = wrongMarks(this.#help, this.#attempt.position);
    if (!wrong.length) return false;
    const named = this.#marksAt(wrong);
    const remove = () => {
      this.#attempt.play(allAs(EMPTY, wrong));
      const text = `Removed the ${named}, and kept the rest.`;
      this.#show({
        title: "Back on track",
        text,
        ...STYLES.conclude,
        ...pointingAt("target", wrong),
      });
    };
    const point = () => {
      this.#attempt.countHelp();
      this.#show({
        title: "The mistake",
        text: `The ${named} ${wrong.length > 1 ? "are" : "is"} wrong. Every other mark is right.`,
        ...STYLES.break,
        ...pointingAt("problem", wrong),
        buttons: [{ label: "Remove", keys: [APPLY_KEY], action: remove, isPrimary: true }],
      });
    };
    const text = "There is a mistake: the board cannot be completed with these marks.";
    const buttons = [{ label: "Show me", keys: ["m"], action: point }];
    this.#show({ title: "Something is wrong", text, ...STYLES.break, buttons });
    return true;
  }

  /**
   * Such as "cross at r2c1", or "marks at r1c1 and r2c2".
   * @param {number[]} cells
   */
  #marksAt(cells) {
    const noun = cells.length > 1 ? "marks" : this.#nameOf(this.#attempt.position.marks[cells[0]]);
    return `${noun} at ${placeList(this.#board, cells, 4)}`;
  }

  /** @param {string} mark */
  #nameOf(mark) {
    return mark === BULB ? this.#board.words.bulb : "cross";
  }
}
