// Export and import of game records. The server writes, decodes and reads them.

import { ApiError, call, specOf } from "../api.js";
import { byId, html, onPress, showButton } from "../dom.js";
import { textOf } from "../files.js";
import { VIEWS } from "../games/index.js";
import { hasSavedSteps } from "../sessions/local.js";
import { Task } from "../task.js";
import { confirmed } from "./dialogs.js";

const LARGEST_FILE = 1 << 20;
const DOWNLOAD_MS = 60_000;

export class Records {
  #app;
  #task;

  constructor(app) {
    this.#app = app;
    this.tasks = [(this.#task = new Task(app.changed))];
    const picker = byId("import-file");
    onPress(byId("export"), () => this.#export(app.session));
    onPress(byId("import"), () => picker.click());
    picker.addEventListener("change", () => {
      const [file] = picker.files;
      if (file) this.#import(file);
      picker.value = ""; // so that the same file can be chosen again
    });
  }

  render() {
    showButton(byId("export"), true, Boolean(this.#app.session.state));
  }

  #export(session) {
    const { state } = session;
    this.#task.run(async (signal) => {
      const record = (await session.record?.(signal)) ?? (await recordOf(state, signal));
      const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
      html("a", { href, download: `kmcore-${state.game}.txt` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    });
  }

  #import(file) {
    const { session } = this.#app;
    const mode = session.mode === "online" ? "shared" : session.mode;
    this.#task.run(async (signal) => {
      if (file.size > LARGEST_FILE) throw new ApiError({ code: "too_large", status: 413 });
      const record = await textOf(file, signal);
      if (!record.trim()) throw new ApiError({ code: "empty_file", status: 422 });
      // Only what a player chooses fills in for missing tags: other options follow from those.
      const chosen = Object.keys(VIEWS.get(session.game).options);
      const options = Object.fromEntries(chosen.map((key) => [key, session.state?.options[key]]));
      const state = await call("state", { record, game: session.game, options }, signal);
      if (!VIEWS.has(state.game)) throw new ApiError({ code: "unknown_game", status: 422 });
      if (hasSavedSteps(state.game, mode) && !(await confirmed("import.ask", "import"))) return;
      this.#app.open(state.game, mode, specOf(state));
    });
  }
}

async function recordOf(state, signal) {
  const resigned = state.result?.reason === "resigned" ? 3 - state.result.winner : null;
  return (await call("record", { ...specOf(state), resigned }, signal)).record;
}
