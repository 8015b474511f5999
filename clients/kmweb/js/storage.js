// What the browser keeps. Without storage everything still works, until the page is closed.

const FORMAT = 1;
const PREFIX = "kmcore.";
const QUARANTINED = ".unreadable";

const unsaved = new Map(); // what the browser would not keep
const readOnly = new Set(); // lasting items that this page has not taken over

/** Null while all is well; else "blocked" or "damaged". */
export let storageProblem = null;

/** The stored object, if there is one that `isValid` accepts. */
export function load(name, isValid) {
  const text = read(name);
  if (text === null) return null;
  try {
    const { format, ...value } = JSON.parse(text);
    if (format === FORMAT && isValid(value)) return value;
  } catch {
    // Not even the right shape: the same as invalid.
  }
  quarantine(name);
  return null;
}

export function save(name, value) {
  write(name, JSON.stringify({ format: FORMAT, ...value }));
}

export const remove = (name) => write(name, null);

/** What follows the prefix, in the name of each item that has it. */
export function namesUnder(prefix) {
  const names = new Set([
    ...unsaved.keys(),
    ...namesIn("sessionStorage"),
    ...namesIn("localStorage"),
  ]);
  return [...names]
    .filter((name) => name.startsWith(prefix) && !name.endsWith(QUARANTINED))
    .map((name) => name.slice(prefix.length));
}

/** Moves what can't be used out of the way. It may be a later release's, so it is never lost. */
export function quarantine(name) {
  if (!put("localStorage", name + QUARANTINED, read(name))) readOnly.add(name);
  remove(name);
  storageProblem = "damaged";
}

function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  const fallback = get("sessionStorage", name);
  if (fallback !== null) readOnly.add(name);
  return fallback ?? get("localStorage", name);
}

function write(name, text) {
  if (!readOnly.has(name) && put("localStorage", name, text)) {
    unsaved.delete(name);
    put("sessionStorage", name, null);
  } else {
    storageProblem = "blocked";
    unsaved.set(name, text);
    put("sessionStorage", name, text); // it has a quota of its own, and outlasts a reload
  }
}

function namesIn(storage) {
  try {
    const keys = Object.keys(window[storage]).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

function get(storage, name) {
  try {
    return window[storage].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function put(storage, name, text) {
  try {
    if (text === null) window[storage].removeItem(PREFIX + name);
    else window[storage].setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}
