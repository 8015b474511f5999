import { t } from "../language.js";
import { LEVELS, STRENGTHS } from "../sessions/saves.js";
import { askFor, choiceField, remark, selectField } from "./question.js";

/** Gives a `level` or a `strength`, or null. `levelStrengths` says where the levels fall. */
export async function askOpponent({ level, strength }, levelStrengths) {
  const radio = (value, label) =>
    choiceField("radio", "level", value, value === (strength ? "strength" : level), label);
  const strengths = STRENGTHS.map((each) => {
    const near = LEVELS.find((name) => levelStrengths[name] === each);
    return [each, near ? `${each} ≈ ${t(`level.${near}`)}` : each];
  });
  const byStrength = radio("strength", t("level.by_strength"));
  const list = selectField(t("strength"), "strength", strengths, strength ?? levelStrengths[level]);
  list.addEventListener("change", () => (byStrength.control.checked = true));
  const chosen = await askFor("level.title", "ok", [
    ...LEVELS.map((name) => radio(name, t(`level.${name}`))),
    byStrength,
    list,
    remark("level.note"),
  ]);
  if (!chosen) return null;
  return chosen.level === "strength"
    ? { strength: Number(chosen.strength) }
    : { level: chosen.level };
}
