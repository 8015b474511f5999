import en from "./locales/en.js";
import pl from "./locales/pl.js";
import ro from "./locales/ro.js";

const STRINGS = { en, pl, ro };

export const LANGUAGES = Object.keys(STRINGS);

let strings = en;

export function browserLanguage() {
  const wanted = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return wanted.find((language) => LANGUAGES.includes(language)) ?? "en";
}

/** Switches language, and translates the page's fixed texts and labels. */
export function useLanguage(language) {
  strings = STRINGS[language];
  document.documentElement.lang = language;
  translate(document);
}

export function translate(root) {
  for (const element of root.querySelectorAll("[data-text]")) {
    element.textContent = t(element.dataset.text);
  }
  for (const element of root.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.dataset.label));
  }
}

export const hasText = (key) => key in strings;

export function t(key, values = {}) {
  return strings[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const playerName = (player) => t(`player.${player}`);
