// Marks the pieces and the legal steps on whichever view of a Morris board is showing.

import { html, set, setClasses } from "../../dom.js";
import { playerName, t } from "../../language.js";
import { preferences } from "../../preferences.js";
import { CubeView } from "./cube.js";
import { FlatView } from "./flat.js";
import { FORMATIONS, nodesOf } from "./notation.js";

const TURNING_MS = 450; // a choice made sooner after the board turned itself was aimed at the old view

export class MorrisBoard {
  element = html("div", { class: "morris", role: "group", "data-label": "board" });
  #layout;
  #play;
  #refuse;
  #view = null;
  #state = null;
  #marks = {};
  #selected = null;
  #lastPlayed = null;
  #revealed = null;
  #turnedAt = -Infinity;

  constructor(layout, play, refuse) {
    this.#layout = layout;
    this.#play = play;
    this.#refuse = refuse;
    // A player who has since turned the board or moved the cursor knows where things are.
    const trust = () => (this.#turnedAt = -Infinity);
    this.element.addEventListener("click", ({ target }) => target.closest("button") && trust());
    this.element.addEventListener("keydown", trust);
  }

  get #legal() {
    return this.#marks.canMove ? this.#state.legal : [];
  }

  show(state, marks) {
    const moved = state.position !== this.#state?.position;
    const newSuggestion = marks.suggested !== this.#marks.suggested && marks.suggested;
    const isFirst = !this.#state;
    [this.#state, this.#marks] = [state, marks];
    if (moved) this.#selected = null;
    this.#mountView();
    this.#paint();
    if (this.#revealLastTurn() && !isFirst) this.#turnedAt = performance.now();
    if (newSuggestion && !moved) this.#view.reveal(nodesOf(newSuggestion).slice(-1));
    if (moved) this.#lastPlayed = null;
  }

  #mountView() {
    const isCube = Object.keys(this.#layout.faces).length > 0;
    const View = isCube && preferences.cubeView === "cube" ? CubeView : FlatView;
    setClasses(this.element, { named: isCube && preferences.nodeNames });
    if (this.#view instanceof View) return;
    this.#view = new View(this.#layout, (node) => this.#choose(node));
    this.#revealed = null;
    this.element.replaceChildren(this.#view.element);
  }

  /** Shows what the turn closed, and stays there for its captures; or else its last step. */
  #revealLastTurn() {
    const { lastTurn } = this.#marks;
    const events = lastTurn.flatMap((step) => step.events);
    const [closed] = FORMATIONS.flatMap((kind) => events.filter(({ type }) => type === kind));
    const last = lastTurn.at(-1)?.move;
    const nodes = closed?.at ?? nodesOf(last).slice(-1);
    const subject = `${this.#state.moves.length - lastTurn.length} ${nodes}`;
    const isNew = subject !== this.#revealed;
    this.#revealed = subject;
    return isNew && last && (closed || last !== this.#lastPlayed) && this.#view.reveal(nodes);
  }

  /** The legal step that choosing each node would make now. */
  #stepsByNode() {
    const ready = this.#legal.filter(
      (move) => nodesOf(move).at(-2) === (this.#selected ?? undefined),
    );
    return new Map(ready.map((move) => [nodesOf(move).at(-1), move]));
  }

  #movable() {
    return new Set(this.#legal.map((move) => nodesOf(move).at(-2)));
  }

  #choose(node) {
    if (!this.#marks.canMove) return this.#refuse();
    if (performance.now() - this.#turnedAt < TURNING_MS) return this.#refuse("turned");
    const move = this.#stepsByNode().get(node);
    if (move) return this.#play((this.#lastPlayed = move));
    this.#selected = node !== this.#selected && this.#movable().has(node) ? node : null;
    this.#paint();
  }

  #paint() {
    const { pieces, turn } = this.#state;
    const { lastTurn, pending } = this.#marks;
    const [steps, movable] = [this.#stepsByNode(), this.#movable()];
    const formed = lastTurn
      .flatMap(({ events }) => events)
      .filter(({ type }) => type !== "capture")
      .flatMap(({ at }) => at);
    const touched = lastTurn.flatMap(({ move }) => nodesOf(move));
    const suggested = nodesOf(this.#marks.suggested);
    const capturable = [...steps.keys()].filter((node) => pieces[node]);
    this.#view.mark({ last: touched, capturable, suggested });
    this.element.dataset.turn = turn ?? "";
    for (const cell of this.#view.cells) {
      const node = cell.dataset.cell;
      const owner = pieces[node];
      const offers = {
        target: steps.has(node) && !owner,
        capturable: steps.has(node) && owner,
        movable: movable.has(node) && node !== this.#selected,
        selected: node === this.#selected,
      };
      const offered = Object.keys(offers).find((name) => offers[name]);
      const words = [
        node,
        owner ? playerName(owner) : t("morris.cell.free"),
        offered && t(`morris.cell.${offered}`),
      ];
      set(cell, {
        "data-owner": owner ?? "",
        "aria-label": words.filter(Boolean).join(", "),
        "aria-disabled": !offered,
      });
      setClasses(cell, {
        ...offers,
        last: touched.includes(node),
        pending: nodesOf(pending).includes(node),
        arriving: nodesOf(pending).at(-1) === node && !owner,
        formed: formed.includes(node),
        suggested: suggested.includes(node),
      });
    }
  }
}
