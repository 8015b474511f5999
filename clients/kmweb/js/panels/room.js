// The ways into and out of a room: its links, its free seat, and what a spectator is told.

import { keepName, nameField } from "../dialogs/match_fields.js";
import { askFor, confirmed } from "../dialogs/question.js";
import { byId, onPress, setText, showButton, showText } from "../dom.js";
import { t } from "../language.js";
import { needsApiKey } from "../server.js";
import { ownName } from "../sessions/rooms.js";
import { linkTo } from "../sessions/seats.js";
import { announce } from "./status.js";

const COPIED_MS = 2000;

export class RoomPanel {
  #app;

  constructor(app) {
    this.#app = app;
    onPress(byId("new-room"), () => app.newGame());
    onPress(byId("show-lobby"), () => app.leave(() => app.openLobby()));
    onPress(byId("own-game"), () => app.openLobby());
    onPress(byId("take-seat"), () => app.session.open(app.session.id, { wantsSeat: true }));
    onPress(byId("cancel-room"), async () => {
      const { session } = app;
      if (!(await confirmed("room.cancel_ask", "room.cancel"))) return;
      if (session.canAct && session.room.status === "waiting")
        session.cancel(() => app.openLobby());
      else app.status.refuse("changed");
    });
    onPress(byId("rename"), async () => {
      const { session } = app;
      const chosen = await askFor("name.ask", "ok", [nameField({ required: true })]);
      if (!chosen?.name.trim()) return;
      keepName(chosen.name);
      if (session.canAct) session.rename(ownName());
      else app.status.refuse();
    });
    for (const button of document.querySelectorAll("[data-copy]")) {
      onPress(button, () => copy(byId(button.dataset.copy), button));
    }
  }

  render() {
    const { session } = this.#app;
    const { room, link, isWatching } = session;
    const isLive = link === "live" && Boolean(session.state);
    const isWaiting = isLive && room.status === "waiting";
    showButton(byId("show-lobby"), session.id);
    showButton(byId("new-room"), session.id && session.state, !needsApiKey);
    showButton(byId("rename"), room?.you, session.canAct);
    showButton(byId("take-seat"), isWatching && isWaiting && room.public);
    showButton(byId("own-game"), isWatching);
    showText(byId("watching"), isLive && isWatching ? likelyCause(room) : null);

    byId("links").hidden = !room || link === "not_found";
    byId("watch-link").value = room ? linkTo(room.id) : "";
    byId("waiting").hidden = !isWaiting || isWatching;
    byId("invite-row").hidden = byId("copy-invite").hidden = !session.inviteLink;
    byId("waiting-text").hidden = Boolean(session.inviteLink) || !room?.public;
    byId("invite-link").value = session.inviteLink ?? "";
  }
}

/** Why someone who may have meant to play is only watching. */
function likelyCause({ status, seats, public: isPublic }) {
  if (status === "finished") return null;
  if (seats.some(({ taken, connected }) => taken && !connected)) {
    return t(status === "waiting" && !isPublic ? "watched.no_invite_or_seat" : "watched.seat_lost");
  }
  return status === "waiting" && !isPublic ? t("watched.no_invite") : null;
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
