// Has the server decode a file, in pieces if it is too large for one request.

import { call } from "./api.js";

const PIECE_BYTES = 180_000; // in base 64, under the limit on a body
const WIDEST_UNIT = 4; // UTF-32's. So many bytes at a file's start also decide its encoding

export async function textOf(file, signal) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, ...rest] = piecesOf(bytes);
  let text = await decode(first, signal);
  if (!rest.length) return text;
  // Each further piece goes behind the file's start, so that all are decoded alike.
  const start = bytes.subarray(0, WIDEST_UNIT);
  const { length } = await decode(start, signal);
  for (const piece of rest) text += (await decode([...start, ...piece], signal)).slice(length);
  return text;
}

function* piecesOf(bytes) {
  while (bytes.length > PIECE_BYTES) {
    const end = lastBoundary(bytes);
    yield bytes.subarray(0, end);
    bytes = bytes.subarray(end);
  }
  yield bytes;
}

/** Two aligned ASCII bytes begin a character in every encoding. Only a comment can have none. */
function lastBoundary(bytes) {
  for (let at = PIECE_BYTES; at > 0; at -= WIDEST_UNIT) {
    if (bytes[at] < 0x80 && bytes[at + 1] < 0x80) return at;
  }
  return PIECE_BYTES;
}

async function decode(bytes, signal) {
  const file = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (await call("record/decode", { file }, signal)).record;
}
