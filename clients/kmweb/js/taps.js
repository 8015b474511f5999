// Keeps the second half of a double click or tap from acting on whatever the first one uncovered.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 16;

let touching = false;
let last = null;

/** A mouse counts its clicks. Not every browser counts taps. */
function isRepeat({ detail, timeStamp, clientX, clientY }) {
  const distance = Math.hypot(clientX - last.clientX, clientY - last.clientY);
  const isSoon = timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  return touching ? isSoon && distance < DOUBLE_TAP_PIXELS : detail > 1;
}

export function ignoreRepeatedTaps() {
  addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), true);
  addEventListener("click", filter, true);
}

function filter(event) {
  if (!event.detail) return; // from the keyboard, or a screen reader
  const { timeStamp, clientX, clientY, target } = event;
  // A button may be pressed twice. A place on the board may not: the turn may have passed.
  const control = target.closest("button, label, input, select");
  if (last && isRepeat(event) && (!control || control !== last.control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { timeStamp, clientX, clientY, control };
  }
}
