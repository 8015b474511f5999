// What only an online game has: its links, requests, rematch and resignation.

import { byId, onPress, setText, showButton } from "../dom.js";
import { playerName, t } from "../language.js";
import { linkTo } from "../sessions/seats.js";
import { confirmed } from "./dialogs.js";
import { announce } from "./status.js";

const COPIED_MS = 2000;

export class RoomPanel {
  #app;
  #announced = null;

  constructor(app) {
    this.#app = app;
    onPress(byId("rematch"), () => app.session.rematch());
    onPress(byId("accept"), () => app.session.answer("accept"));
    onPress(byId("decline"), () => app.session.answer("decline"));
    onPress(byId("resign"), async () => {
      const { session } = app;
      const { round } = session.room;
      const sure = await confirmed("resign.ask", "resign");
      if (sure && session === app.session) session.resign(round);
    });
    for (const button of document.querySelectorAll("[data-copy]")) {
      onPress(button, () => copy(byId(button.dataset.copy), button));
    }
  }

  render() {
    const { session } = this.#app;
    const { room } = session;
    showButton(
      byId("rematch"),
      room?.you,
      session.isSeated && !room.request && room.status !== "waiting",
    );
    showButton(byId("resign"), room?.you, session.canResign);
    byId("links").hidden = !room || session.link === "not_found";
    if (room) {
      byId("invite-row").hidden = !session.inviteLink;
      byId("invite-link").value = session.inviteLink ?? "";
      byId("watch-link").value = linkTo(room.id);
    }
    const request = session.isSeated && room.request;
    byId("request").hidden = !request;
    if (request) this.#showRequest(request, request.by === room.you);
  }

  #showRequest({ id, kind, by }, ours) {
    const text = t(`request.${ours ? "our" : "their"}_${kind}`, { player: playerName(by) });
    setText(byId("request-text"), text);
    showButton(byId("accept"), !ours);
    setText(byId("decline"), t(ours ? "withdraw" : "decline"));
    if (id !== this.#announced) announce(text);
    this.#announced = id;
  }
}

async function copy(field, button) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard object. Should this fail too, the link stays selected.
    if (!document.execCommand("copy")) return;
  }
  setText(button, t("copied"));
  announce(t("copied"));
  setTimeout(() => setText(button, t("copy")), COPIED_MS);
}
