// Small helpers for the document. Text only ever enters it as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Sets an attribute only if it differs, so that the browser restyles and speaks no more than it must.
 * @param {Element} target
 * @param {string} name
 * @param {string} value
 */
export function update(target, name, value) {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * Tells a screen reader what a move did, which others can see on the board.
 * @param {string} text
 */
export function announce(text) {
  byId("last-move").replaceChildren(text);
}

/**
 * Replaces the screen with a fresh copy of a template.
 * @param {string} id
 */
export function showScreen(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  byId("screen").replaceChildren(template.content.cloneNode(true));
}
