// The one dialog in which the player is asked things, and the fields that go into it.

import { byId, html, setChoices, setText } from "../dom.js";
import { t } from "../language.js";

/** `title` and `answer` are keys of strings. Gives the fields' values, or null if cancelled. */
export async function askFor(title, answer, fields = []) {
  const dialog = byId("question");
  if (dialog.open) return null;
  setText(byId("question-title"), t(title));
  setText(byId("confirm-yes"), t(answer));
  byId("question-fields").replaceChildren(...fields);
  dialog.returnValue = "";
  dialog.showModal();
  if (!dialog.querySelector("input, select")) byId("confirm-no").focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "ok") return null;
  return Object.fromEntries(new FormData(dialog.querySelector("form")));
}

export const confirmed = async (question, answer) => Boolean(await askFor(question, answer));

export const field = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/** `choices` are pairs of a value and its text. */
export const selectField = (label, name, choices, value) =>
  field(label, setChoices(html("select", { name }), choices, value));

export function choiceField(type, name, value, checked, ...label) {
  const input = Object.assign(html("input", { type, name, value }), { checked });
  return html("label", {}, input, html("span", {}, ...label));
}

export const fieldGroup = (legend, ...fields) =>
  html("fieldset", {}, html("legend", {}, legend), ...fields);

export const remark = (key) => html("p", { class: "small" }, t(key));
