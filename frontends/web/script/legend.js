// The patterns that mark errors, each drawn beside its meaning.

import { byId, element } from "./dom.js";

/** @import { Pattern } from "./data.js" */

/** @param {Pattern} pattern */
export function legendLine({ classes, sample, text }) {
  const number = element("span", { class: "number" }, sample);
  const swatch = element("span", { class: classes, "aria-hidden": "true" }, number);
  return element("p", { class: "legend" }, swatch, text);
}

/** @param {Pattern} pattern */
export function isOnShow({ selector }) {
  return Boolean(byId("sheet").querySelector(selector));
}
