// The card at the finish, and the result to copy.

import { contents, fullTitleOf } from "./data.js";
import { setting } from "./settings.js";
import { finishInWords } from "./words.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Advice, FollowUp } from "./card.js" */

/**
 * @param {number} number The puzzle's.
 * @param {Attempt} attempt
 * @param {(advice: Advice) => void} show
 * @returns {Advice}
 */
export function finishAdvice(number, attempt, show) {
  const { result, helps, firstResult } = attempt.progress;
  const how = { showsTime: setting("clock") === "shown", isReplay: Boolean(firstResult) };
  const text = finishInWords(result ?? { seconds: attempt.seconds, helps }, how);
  const copied = [fullTitleOf(number), contents.puzzles[number - 1].facts, `💡 ${text}`].join("\n");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(copied);
      show({ ...advice, footnote: "Copied." });
    } catch {
      show({ ...advice, title: "Copy this", text: "", footnote: copied });
    }
  };
  /** @type {FollowUp[]} */
  const buttons = [{ label: "Copy result", action: copy }];
  if (contents.hasHelp) buttons.push({ label: "Play again", action: () => attempt.playAgain() });
  if (number < contents.puzzles.length) {
    const action = () => location.assign(`#${number + 1}`);
    buttons.push({ label: "Next puzzle", keys: ["n"], action, isPrimary: true });
  }
  /** @type {Advice} */
  const advice = { title: "All lit!", text: `${text}.`, icon: "bulb", tone: "finish", buttons };
  return advice;
}
