import enCauses from "./locales/causes/en.js";
import plCauses from "./locales/causes/pl.js";
import roCauses from "./locales/causes/ro.js";
import en from "./locales/en.js";
import pl from "./locales/pl.js";
import ro from "./locales/ro.js";

const STRINGS = {
  en: { ...en, ...enCauses },
  pl: { ...pl, ...plCauses },
  ro: { ...ro, ...roCauses },
};

export const LANGUAGES = Object.keys(STRINGS);

let strings = STRINGS.en;

/** Adds a game's strings. English stands in for a language that it lacks. */
export function addStrings(byLanguage) {
  for (const language of LANGUAGES) {
    Object.assign(STRINGS[language], byLanguage.en, byLanguage[language]);
  }
}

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

/** Fills each `{name}`, and from each `{name:box|boxes}` picks the plural form for that value. */
export function t(key, values = {}) {
  return strings[key].replace(/\{(\w+)(?::(.*?))?\}/g, (_, name, forms) =>
    forms ? pluralForm(values[name], forms.split("|")) : [values[name]].flat().join(", "),
  );
}

/** The forms are CLDR's "one", then "few" if the language has it, then the one for the rest. */
function pluralForm(count, forms) {
  const category = new Intl.PluralRules(document.documentElement.lang).select(count);
  return forms.at(["one", "few"].indexOf(category));
}

export const listText = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** The game's own text for a key, or else the page's, or else none. */
export function gameText(game, key, values) {
  const found = [`${game}.${key}`, key].find(hasText);
  return found ? t(found, values) : "";
}

export const keysUnder = (prefix) => Object.keys(strings).filter((key) => key.startsWith(prefix));

export const playerName = (player) => t(`player.${player}`);
