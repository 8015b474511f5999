// Export and import of game records. The server writes and reads them; this only decodes the file.

import { ApiError, call, specOf } from "../api.js";
import { byId, html, offer, onPress } from "../dom.js";
import { hasSavedSteps } from "../games/local.js";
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
    onPress(byId("export"), () => this.#export(app.session.state));
    onPress(byId("import"), () => picker.click());
    picker.addEventListener("change", () => {
      const [file] = picker.files;
      if (file) this.#import(file);
      picker.value = ""; // so that the same file can be chosen again
    });
  }

  render() {
    offer(byId("export"), true, Boolean(this.#app.session.state));
  }

  #export(state) {
    const resigned = state.result?.reason === "resigned" ? 3 - state.result.winner : null;
    this.#task.run(async (signal) => {
      const { record } = await call("record", { ...specOf(state), resigned }, signal);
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
      const record = decode(new Uint8Array(await file.arrayBuffer()));
      if (!record.trim()) throw new ApiError({ code: "empty_file", status: 422 });
      // Only the board fills in for missing tags: other options follow from the record's own.
      const { rows, cols, board } = session.state?.options ?? {};
      const beside = { game: session.game, options: { rows, cols, board } };
      const state = await call("state", { record, ...beside }, signal);
      if (hasSavedSteps(state.game, mode) && !(await confirmed("import.ask", "import"))) return;
      this.#app.open(state.game, mode, specOf(state));
    });
  }
}

/** The text of a file, in whichever usual encoding an editor saved it. */
function decode(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if ((first === 0xff && second === 0xfe) || second === 0) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) encoding = "utf-16be";
  try {
    return new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
