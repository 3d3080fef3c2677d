// The browser's storage. What it refuses to keep is held here until the page is closed.

const PREFIX = "lamplighter:1:";
/** @type {Map<string, string>} */
const refused = new Map();

/**
 * @param {string} key
 * @returns {any} Null if there is nothing that can be read.
 */
export function load(key) {
  try {
    return JSON.parse(refused.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}

export function isAllKept() {
  return refused.size === 0;
}
