// Export and import of game records. The server writes, decodes and reads them.

import { ApiError, call, specOf } from "../api.js";
import { askGameNumber, askImportMode } from "../dialogs/import.js";
import { byId, html, onPress, showButton } from "../dom.js";
import { textOf } from "../files.js";
import { VIEWS } from "../games/index.js";
import { ENDINGS_OFF_BOARD, recordOfRound, tagOf } from "../sessions/rooms.js";
import { Task } from "../task.js";

const LARGEST_FILE = 1 << 20;
const DOWNLOAD_MS = 60_000;

export class Records {
  #app;
  #task;

  constructor(app) {
    this.#app = app;
    this.tasks = [(this.#task = new Task(app.changed, { reportsDelay: true }))];
    const picker = byId("import-file");
    onPress(byId("export"), () => this.#export());
    onPress(byId("import"), () => picker.click());
    picker.addEventListener("change", () => {
      const [file] = picker.files;
      if (file) this.#import(file);
      picker.value = ""; // so that the same file can be chosen again
    });
  }

  render() {
    const { session, viewer } = this.#app;
    const isLost = session.link === "not_found" && needsRoom(viewer.game);
    showButton(byId("export"), true, Boolean(viewer.game) && !isLost);
  }

  #export() {
    const { session, viewer } = this.#app;
    const state = viewer.game;
    const round = viewer.round?.number ?? session.room?.round;
    this.#task.run(async (signal) => {
      const record = await recordOf(state, session.id, round, signal);
      const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
      html("a", { href, download: `kmcore-${state.game}.txt` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    });
  }

  #import(file) {
    const { session } = this.#app;
    this.#task.run(async (signal) => {
      if (file.size > LARGEST_FILE) throw new ApiError({ code: "too_large", status: 413 });
      const record = await textOf(file, signal);
      if (!record.trim()) throw new ApiError({ code: "empty_file", status: 422 });
      // Only what a player chooses fills in for missing tags: other options follow from those.
      const chosen = Object.keys(VIEWS.get(session.game).options);
      const options = Object.fromEntries(chosen.map((key) => [key, session.state?.options[key]]));
      const state = await readRecord({ record, game: session.game, options }, signal);
      if (!state) return;
      if (!VIEWS.has(state.game)) throw new ApiError({ code: "unknown_game", status: 422 });
      const losesEnding = !state.result && Boolean(tagOf(record, "Termination"));
      const { mode, human } = (await askImportMode(state.game, losesEnding)) ?? {};
      if (mode) this.#app.leave(() => this.#app.open(state.game, mode, specOf(state), { human }));
    });
  }
}

/** Gives null if the record has several games, and the player picks none. */
async function readRecord(spec, signal) {
  try {
    return await call("state", spec, signal);
  } catch (error) {
    if (error.cause !== "several_games") throw error;
    const number = await askGameNumber(error.values.count);
    return number && call("state", { ...spec, record_number: number }, signal);
  }
}

/** Of the endings off the board, steps alone can carry only a resignation. */
function needsRoom(state) {
  const reason = state?.result?.reason;
  return ENDINGS_OFF_BOARD.includes(reason) && reason !== "resigned";
}

/** A room's own record has the names too. The room may be gone, or its server an older one. */
async function recordOf(state, roomId, round, signal) {
  try {
    if (roomId) return await recordOfRound(roomId, round, signal);
  } catch (error) {
    if (error.code !== "not_found" || needsRoom(state)) throw error;
  }
  const resigned = state.result?.reason === "resigned" ? 3 - state.result.winner : null;
  return (await call("record", { ...specOf(state), resigned }, signal)).record;
}
