// What the browser keeps. Without storage everything still works, until the page is closed.

const FORMAT = 1;
const PREFIX = "kmcore.";

const unsaved = new Map(); // what the browser would not keep
const untouchable = new Set(); // lasting items that this page has not taken over

/** Null while all is well; else "blocked" or "damaged". */
export let trouble = null;

/** The stored object, if there is one that `isSound` accepts. */
export function load(name, isSound) {
  const text = read(name);
  if (text === null) return null;
  try {
    const { format, ...value } = JSON.parse(text);
    if (format === FORMAT && isSound(value)) return value;
  } catch {
    // Not even the right shape: the same as unsound.
  }
  setAside(name);
  return null;
}

export function save(name, value) {
  write(name, JSON.stringify({ format: FORMAT, ...value }));
}

/** Moves what can't be used out of the way. It may be a later release's, so it is never lost. */
export function setAside(name) {
  if (!put("localStorage", `${name}.unreadable`, read(name))) untouchable.add(name);
  write(name, null);
  trouble = "damaged";
}

function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  const standIn = get("sessionStorage", name);
  if (standIn !== null) untouchable.add(name);
  return standIn ?? get("localStorage", name);
}

function write(name, text) {
  if (!untouchable.has(name) && put("localStorage", name, text)) {
    unsaved.delete(name);
    put("sessionStorage", name, null);
  } else {
    trouble = "blocked";
    unsaved.set(name, text);
    put("sessionStorage", name, text); // it has a quota of its own, and outlasts a reload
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
