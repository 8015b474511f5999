// What the server says of itself.

import { call } from "./api.js";

/** Whether it keeps the computer and new rooms for callers with an API key. The page has none. */
export let needsApiKey = false;

let games = null;

export async function describeServer(signal) {
  ({ games, needs_api_key: needsApiKey = false } = await call("games", undefined, signal));
}

/** The JSON Schema of each of a game's options, by name. */
export async function optionSchemasOf(game, signal) {
  if (!games) await describeServer(signal);
  return games.find((each) => each.game === game).options.properties;
}

const answers = new Map();

/** Equal boards give the very same object. */
async function aboutBoard(subject, { game, options }, signal) {
  const path = `games/${game}/${subject}?${new URLSearchParams(options)}`;
  if (!answers.has(path)) answers.set(path, await call(path, undefined, signal));
  return answers.get(path);
}

/** The geometry of a state's board. */
export const layoutOf = (state, signal) => aboutBoard("board", state, signal);

/** The strength that each level is nearest to, on a state's board. */
export const levelStrengthsOf = async (state, signal) =>
  (await aboutBoard("levels", state, signal)).level_strengths;
