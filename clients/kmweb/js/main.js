// Holds the game that is open, and has each panel draw its part whenever anything changes.

import { optionSchemasOf } from "./api.js";
import { BoardPanel, focusOnBoard } from "./panels/board.js";
import { Cards } from "./panels/cards.js";
import { Controls } from "./panels/controls.js";
import { askOptions } from "./panels/dialogs.js";
import { ErrorPanel } from "./panels/errors.js";
import { Hints } from "./panels/hints.js";
import { Records } from "./panels/records.js";
import { Review } from "./panels/review.js";
import { RoomPanel } from "./panels/room.js";
import { StatusPanel } from "./panels/status.js";
import { prefer, preferences } from "./preferences.js";
import { LocalGame } from "./sessions/local.js";
import { OnlineGame } from "./sessions/online.js";
import { lastRoom, linkedRoom } from "./sessions/seats.js";
import { Task } from "./task.js";

class App {
  /** A LocalGame or an OnlineGame. */
  session = null;
  #renderDue = false;

  /** Many changes in a row are drawn once. */
  changed = () => {
    if (this.#renderDue) return;
    this.#renderDue = true;
    queueMicrotask(() => {
      this.#renderDue = false;
      this.render();
    });
  };

  #choosing = new Task(this.changed);
  hints = new Hints(this);
  review = new Review(this);
  // Hints and review come first: the board and the cards show what they hold.
  #panels = [
    this.hints,
    this.review,
    ...[Controls, BoardPanel, Cards, StatusPanel, RoomPanel, Records, ErrorPanel].map(
      (Panel) => new Panel(this),
    ),
  ];

  get tasks() {
    const ofPanels = this.#panels.flatMap((panel) => panel.tasks ?? []);
    return [this.session.task, this.#choosing, ...ofPanels];
  }

  start() {
    if (!this.#followLink()) this.open(preferences.game, preferences.mode);
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("focus", () => this.session.catchUp?.());
    addEventListener("pagehide", () => this.session.saveClocks?.());
  }

  /** Opens the saved game or the last room; or, given `spec`, a game from that. */
  open(game, mode, spec = null) {
    history.replaceState(null, "", location.pathname + location.search);
    if (mode !== "online")
      return this.#switchTo(new LocalGame(game, mode, this.changed)).open(spec);
    const session = this.#switchTo(new OnlineGame(game, this.changed));
    if (lastRoom(game)) session.open(lastRoom(game));
  }

  newGame() {
    const { session } = this;
    this.#choosing.run(async (signal) => {
      const options = await askOptions(session, await optionSchemasOf(session.game, signal));
      if (!options || signal.aborted) return;
      if (session.mode === "online") session.create(options);
      else session.restart({ options });
    });
  }

  render() {
    const { game, mode } = this.session;
    if (game !== preferences.game || mode !== preferences.mode) prefer({ game, mode });
    const focused = document.activeElement;
    for (const panel of this.#panels) panel.render();
    if (!focused.checkVisibility() || focused.closest("[inert]")) focusOnBoard();
  }

  #followLink() {
    const link = linkedRoom();
    if (link)
      this.#switchTo(new OnlineGame(preferences.game, this.changed)).open(link.id, link.invite);
    return Boolean(link);
  }

  #switchTo(session) {
    if (this.session) for (const task of this.tasks) task.cancel();
    this.session?.close();
    this.changed();
    return (this.session = session);
  }
}

new App().start();
