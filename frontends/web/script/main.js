// Starts the page, and shows the screen that its address names: "#3" is the third puzzle.

import { showContents } from "./contents_screen.js";
import { contents, fullTitleOf } from "./data.js";
import { byId } from "./dom.js";
import { PlayScreen } from "./play_screen.js";
import { startSettings } from "./settings.js";

let leaving = new AbortController();

/** @returns {number} The puzzle that it shows, or 0 for the contents. */
function showAddress() {
  leaving.abort();
  leaving = new AbortController();
  const wanted = contents.puzzles.length === 1 ? 1 : Number(location.hash.slice(1));
  const number = contents.puzzles[wanted - 1] ? wanted : 0;
  if (number) new PlayScreen(number, leaving.signal);
  else showContents(leaving.signal);
  document.title = number ? fullTitleOf(number) : contents.title;
  return number;
}

startSettings();
let shown = showAddress();
addEventListener("hashchange", () => {
  const last = shown;
  shown = showAddress();
  (document.getElementById(`card-${last}`) ?? byId("title")).focus();
});
