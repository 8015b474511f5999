// What the browser keeps. Without storage everything still works, until the page is closed.

const FORMAT = 1;
const PREFIX = "kmcore.";

const unsaved = new Map();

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

/** Moves what can't be used out of the way. It may be a later release's, so it is not deleted. */
export function setAside(name) {
  trouble = "damaged";
  write(`${name}.unreadable`, read(name));
  write(name, null);
}

function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    trouble = "blocked";
    return null;
  }
}

function write(name, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    trouble = "blocked";
    unsaved.set(name, text);
  }
}
