// The browser's storage. What it refuses to keep is held in the tab's history, which needs no
// permission and outlasts a reload.

const PREFIX = "lamplighter:1:";
/** @type {Map<string, string>} */
const refused = new Map(history.state instanceof Map ? history.state : []);
const isDenied = !succeeds(() => {
  localStorage.setItem(PREFIX, "");
  localStorage.removeItem(PREFIX);
});
addEventListener("hashchange", keepRefused);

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
 * @param {boolean} canWait Browsers ration changes to the history, so this waits for the next.
 */
export function save(key, value, canWait = false) {
  const text = JSON.stringify(value);
  if (succeeds(() => localStorage.setItem(PREFIX + key, text))) refused.delete(key);
  else refused.set(key, text);
  if (!canWait) keepRefused();
}

export function isAllKept() {
  return !isDenied && refused.size === 0;
}

function keepRefused() {
  if (refused.size || history.state) succeeds(() => history.replaceState(refused, ""));
}

/** @param {() => void} action */
function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
