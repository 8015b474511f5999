// Online, outside any room: play a stranger, make a room, or pick one from a list.

import { asNameInput, clockChoices, clockOf, keepName } from "../dialogs/match_fields.js";
import { byId, onPress, setChoices, setClasses, setText, showButton } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { t } from "../language.js";
import { prefer, preferences } from "../preferences.js";
import { needsApiKey } from "../server.js";
import { RoomList } from "./room_list.js";

export class Lobby {
  #app;
  #list;
  #session = null; // while it is in the lobby

  constructor(app) {
    this.#app = app;
    this.#list = new RoomList(app);
    this.tasks = [this.#list.task];
    const [form, name, clock] = ["lobby-form", "lobby-name", "lobby-clock"].map(byId);
    form.addEventListener("submit", (event) => event.preventDefault());
    name.addEventListener("input", () => name.checkValidity() && keepName(name.value));
    clock.addEventListener("change", () => prefer({ clock: clock.value }));
    onPress(byId("create-room"), () => app.newGame());
    onPress(byId("match"), () => {
      if (!form.reportValidity()) return;
      const options = VIEWS.get(app.session.game).presets[byId("lobby-board").value];
      app.session.playStranger({ options, clock: clockOf(clock.value) });
    });
  }

  render() {
    const session = this.#app.session.link === "lobby" ? this.#app.session : null;
    const isNew = session !== this.#session;
    this.#session = session;
    byId("lobby").hidden = !session;
    setClasses(document.body, { "in-lobby": session });
    if (isNew && session) this.#list.open();
    if (!session) return this.#list.close();

    const { presets, describeOptions } = VIEWS.get(session.game);
    const boards = presets.map((options, index) => [index, describeOptions(options)]);
    setChoices(byId("lobby-board"), boards, isNew ? 0 : undefined);
    setChoices(byId("lobby-clock"), clockChoices(), preferences.clock);
    if (document.activeElement !== byId("lobby-name")) asNameInput(byId("lobby-name"));
    setText(
      byId("lobby-text"),
      t(needsApiKey ? "error.bad_api_key" : "lobby.about", { game: t(`${session.game}.title`) }),
    );
    showButton(byId("match"), true, !needsApiKey && !session.task.busy);
    showButton(byId("create-room"), true, !needsApiKey && !session.task.busy);
    this.#list.render();
  }
}
