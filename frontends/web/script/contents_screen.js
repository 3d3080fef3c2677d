// The contents of a page with several puzzles: a card for each, ticked once it is solved.

import { progressOf } from "./attempt.js";
import { contents, titleOf } from "./data.js";
import { byId, element, showScreen } from "./dom.js";
import { rulesOf, setting, showAbout } from "./settings.js";
import { finishInWords, quantity } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {AbortSignal} signal Aborted when another screen takes this one's place. */
export function showContents(signal) {
  showScreen("contents-screen");
  byId("title").textContent = contents.title;
  byId("about").onclick = () => showAbout(contents.puzzles, contents.title);
  byId("rules-of-variants").append(...rulesOf(contents.puzzles));
  let list = element("ol");
  for (const [index, { section }] of contents.puzzles.entries()) {
    if (section !== contents.puzzles[index - 1]?.section) {
      list = element("ol");
      byId("sections").append(...(section ? [element("h2", {}, section)] : []), list);
    }
    list.append(element("li", {}, cardOf(index + 1)));
  }
  showProgress();
  addEventListener("settings", showProgress, { signal });
  addEventListener("storage", (event) => event.key?.includes(":time:") || showProgress(), {
    signal,
  });
}

/** @param {number} number */
function cardOf(number) {
  const { facts, grid } = contents.puzzles[number - 1];
  return element(
    "a",
    { id: `card-${number}`, href: `#${number}` },
    element("span", { class: "thumbnail" }, grid.length ? thumbnailOf(grid) : String(number)),
    element("strong", { dir: "auto" }, titleOf(number)),
    element("span", {}, facts),
    element("span", { class: "state" }),
  );
}

/** @param {string[]} grid */
function thumbnailOf(grid) {
  const walls = grid.flatMap((row, y) =>
    [...row.matchAll(/[^.]+/g)].map((run) => `M${run.index},${y + 0.5}h${run[0].length}`),
  );
  const svg = document.createElementNS(SVG, "svg");
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.setAttribute("viewBox", `0 0 ${grid[0].length} ${grid.length}`);
  svg.setAttribute("aria-hidden", "true");
  svg.style.setProperty("--shape", String(grid[0].length / grid.length));
  path.setAttribute("d", walls.join(""));
  return svg;
}

function showProgress() {
  const showsTime = setting("clock") === "shown";
  const states = contents.puzzles.map((listing, index) => {
    const progress = progressOf(listing);
    const result = progress.firstResult ?? progress.result;
    const isBegun = progress.made > 0 || progress.startedAt > 0;
    const card = byId(`card-${index + 1}`);
    card.className = result ? "solved" : isBegun ? "begun" : "new";
    const words = result ? finishInWords(result, { showsTime }) : isBegun && "In progress";
    const tick = result ? [element("span", { "data-icon": "check" })] : [];
    card.lastElementChild?.replaceChildren(...tick, words || "Not begun");
    return card.className;
  });
  const solved = states.filter((state) => state === "solved").length;
  byId("facts").textContent = `${quantity(states.length, "puzzle")}, ${solved || "none"} solved`;
  const next = 1 + states.indexOf(states.includes("begun") ? "begun" : "new");
  const onward = byId("onward");
  onward.hidden = !next;
  onward.setAttribute("href", `#${next}`);
  onward.textContent = states.every((state) => state === "new") ? "Play" : "Continue";
}
