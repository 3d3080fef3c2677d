// The player's settings, and the dialog that has them along with the rules.

import { contents } from "./data.js";
import { byId, element } from "./dom.js";
import { load, save } from "./storage.js";

/** @import { Listing } from "./data.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("about-dialog"));
const fields = [...dialog.querySelectorAll("select")];
const darkDevice = matchMedia("(prefers-color-scheme: dark)");

/** @param {"theme" | "controls" | "errors" | "clock"} name */
export function setting(name) {
  return fields.find((field) => field.name === name)?.value;
}

/** Applies the stored settings, and from then on stores each change and fires "settings". */
export function startSettings() {
  dialog.addEventListener("change", () => {
    save("settings", Object.fromEntries(fields.map((field) => [field.name, field.value])));
    apply();
  });
  darkDevice.addEventListener("change", apply);
  addEventListener("storage", (event) => event.key?.endsWith(":settings") && apply());
  byId("help-keys").hidden = !contents.hasHelp;
  apply();
}

function apply() {
  const stored = load("settings");
  for (const field of fields) {
    field.value = stored?.[field.name];
    field.selectedIndex = Math.max(0, field.selectedIndex);
  }
  const theme = setting("theme");
  const devices = darkDevice.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "device" ? devices : theme;
  dispatchEvent(new Event("settings"));
}

/**
 * A paragraph for each different set of rules among some puzzles.
 * @param {Listing[]} listings
 */
export function rulesOf(listings) {
  const variants = new Map(listings.map(({ rules, variant }) => [rules, variant]));
  return [...variants].map(([rules, variant]) =>
    element("p", {}, element("strong", {}, `${variant}. `), rules),
  );
}

/**
 * @param {Listing[]} listings
 * @param {string} heading In full, since that of the screen may be cut short.
 * @param {Node[]} legend
 */
export function showAbout(listings, heading, legend = []) {
  byId("about-rules").replaceChildren(element("p", {}, heading), ...rulesOf(listings), ...legend);
  dialog.showModal();
}

export function isAboutOpen() {
  return dialog.open;
}
