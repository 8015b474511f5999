// Holds the game that is open, and has each panel draw its part whenever anything changes.

import { confirmed } from "./dialogs/question.js";
import { askNewGame, askNewRoom } from "./dialogs/new_game.js";
import { BoardPanel, focusOnBoard } from "./panels/board.js";
import { Cards } from "./panels/cards.js";
import { Controls } from "./panels/controls.js";
import { useDrawers } from "./panels/drawers.js";
import { ErrorPanel } from "./panels/errors.js";
import { Header } from "./panels/header.js";
import { Hints } from "./panels/hints.js";
import { Lobby } from "./panels/lobby.js";
import { MoveList } from "./panels/moves.js";
import { OpponentPanel } from "./panels/opponent.js";
import { Records } from "./panels/records.js";
import { RequestPanel } from "./panels/requests.js";
import { Review } from "./panels/review.js";
import { RoomPanel } from "./panels/room.js";
import { StatusPanel } from "./panels/status.js";
import { Viewer } from "./panels/viewer.js";
import { prefer, preferences } from "./preferences.js";
import { describeServer, needsApiKey, optionSchemasOf } from "./server.js";
import { History } from "./sessions/history.js";
import { LocalGame } from "./sessions/local.js";
import { OnlineGame } from "./sessions/online.js";
import { lastRoom, linkedRoom } from "./sessions/seats.js";
import { ignoreRepeatedTaps } from "./taps.js";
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

  #choosing = new Task(this.changed, { reportsDelay: true });
  history = new History(this.changed);
  viewer = new Viewer(this);
  hints = new Hints(this);
  review = new Review(this);
  status = new StatusPanel(this);
  // These come first: the others show what they hold.
  #panels = [
    this.viewer,
    this.hints,
    this.review,
    this.status,
    ...[
      Header,
      Controls,
      BoardPanel,
      Cards,
      MoveList,
      OpponentPanel,
      Lobby,
      RoomPanel,
      RequestPanel,
      Records,
      ErrorPanel,
    ].map((Panel) => new Panel(this)),
  ];

  get tasks() {
    const ofPanels = this.#panels.flatMap((panel) => panel.tasks ?? []);
    return [this.session.task, this.#choosing, ...ofPanels, this.history.task];
  }

  /** The state on the board: the game's own, unless the player is looking back. */
  get shown() {
    return this.viewer.state ?? this.session.state;
  }

  /** Whether this is a game against the computer, on a server that keeps it for API keys. */
  get isLockedOut() {
    return this.session.mode === "computer" && needsApiKey;
  }

  start() {
    ignoreRepeatedTaps();
    useDrawers();
    if (!this.#followLink()) this.#resume();
    // If this fails, so does the game's own call, and that one is reported.
    new Task(this.changed).run(describeServer);
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("focus", () => this.session.catchUp?.());
    addEventListener("pagehide", () => this.session.saveClocks?.());
  }

  /** Opens the saved game or the last room; or, given `spec`, a game from that. */
  open(game, mode, spec = null, settings = {}) {
    if (mode !== "online") {
      return this.#switchTo(new LocalGame(game, mode, this.changed)).open(spec, settings);
    }
    const session = this.openLobby(game);
    if (lastRoom(game)) session.open(lastRoom(game));
  }

  openLobby(game = this.session.game) {
    return this.#switchTo(new OnlineGame(game, this.changed));
  }

  /** Goes elsewhere by `action`, after asking if that could lose a game on time. */
  async leave(action) {
    const { room, link, isInProgress } = this.session;
    const isOnTheClock = isInProgress && room.you && room.clock && link !== "replaced";
    if (!isOnTheClock || (await confirmed("room.leave_ask", "room.leave"))) action();
  }

  newGame() {
    const { session } = this;
    this.#choosing.run(async (signal) => {
      const isOnline = session.mode === "online";
      const schemas = await optionSchemasOf(session.game, signal);
      const chosen = await (isOnline ? askNewRoom : askNewGame)(session, schemas);
      if (!chosen || signal.aborted) return;
      if (isOnline) session.create(chosen);
      else session.restart({ options: chosen.options }, { human: chosen.human });
    });
  }

  render() {
    const { game, mode } = this.session;
    if (game !== preferences.game || mode !== preferences.mode) prefer({ game, mode });
    const focused = document.activeElement;
    this.viewer.closeIfOutdated();
    this.history.follow(this.viewer.game);
    for (const panel of this.#panels) panel.render();
    if (!focused.checkVisibility() || focused.closest("[inert]")) focusOnBoard();
  }

  /** A reloaded tab returns to its own game, though another tab has changed the preferences. */
  #resume() {
    const { game, mode } = history.state ?? preferences;
    // A tab that is in a room has its link instead.
    if (history.state && mode === "online") this.openLobby(game);
    else this.open(game, mode);
  }

  #followLink() {
    const link = linkedRoom();
    if (link) this.openLobby(preferences.game).open(link.id, { invite: link.invite });
    return Boolean(link);
  }

  #switchTo(session) {
    const { game, mode } = session;
    history.replaceState({ game, mode }, "", location.pathname + location.search);
    if (this.session) for (const task of this.tasks) task.cancel();
    this.session?.close();
    this.changed();
    return (this.session = session);
  }
}

new App().start();
