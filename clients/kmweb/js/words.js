// Puts what the server says into the player's language.

import { VIEWS } from "./games/index.js";
import { gameText, hasText, playerName, t } from "./language.js";

export function turnText(game, { player, steps }) {
  return VIEWS.get(game).describeTurn(playerName(player), steps);
}

export function resultText(state) {
  const { winner, reason } = state.result;
  if (reason === "aborted") return t("result.aborted"); // no winner, and no draw either
  const outcome = winner ? t("result.win", { player: playerName(winner) }) : t("result.draw");
  const loser = winner && playerName(3 - winner);
  const values = { ...VIEWS.get(state.game).resultValues(state), loser };
  return `${outcome} ${gameText(state.game, `result.${reason}`, values)}`;
}

/** Such as 4:05 or 1:04:05, and whole hours from ten up. */
export function timeText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (hours >= 10) return t("clock.hours", { count: hours });
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export function dateText(ms) {
  const parts = { day: "numeric", month: "short", hour: "numeric", minute: "numeric" };
  return new Date(ms).toLocaleString(document.documentElement.lang, parts);
}

export function clockText(clock) {
  if (!clock) return t("clock.none");
  const { initial_s: initial, increment_s: increment } = clock;
  const time = initial % 60 ? timeText(initial) : t("clock.minutes", { count: initial / 60 });
  return increment ? t("clock.with_increment", { time, increment }) : time;
}

export function errorText({ code, cause, step, values }) {
  if (!hasText(`cause.${cause}`)) {
    return t(hasText(`error.${code}`) ? `error.${code}` : "error.other", { code });
  }
  const text = t(`cause.${cause}`, {
    ...values,
    player: values.player && playerName(values.player),
    opening: gameText("dots", `opening.${values.opening}`),
  });
  return step && values.move ? t("error.at_step", { step, move: values.move, text }) : text;
}
