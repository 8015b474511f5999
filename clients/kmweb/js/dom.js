// Small helpers for the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  set(element, attributes);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

export function setClasses(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, Boolean(on));
}

/** Leaves equal text alone, so that a live region doesn't repeat itself. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows the text, or hides the element if there is none. */
export function showText(element, text) {
  element.hidden = !text;
  setText(element, text ?? "");
}

/** Gives a select these `[value, text]` choices. Equal ones stay, so that an open list does too. */
export function setChoices(select, choices, value = select.value) {
  const present = [...select.options].map((option) => [option.value, option.text]);
  if (String(present) !== String(choices)) {
    select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  }
  if (select.value !== String(value)) select.value = value;
  return select;
}

/** An unavailable button stays focusable, so the keyboard's place is never lost. */
export function showButton(button, shown, enabled = true) {
  button.hidden = !shown;
  button.setAttribute("aria-disabled", !enabled);
}

export function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}
