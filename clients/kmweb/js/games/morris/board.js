// Marks the pieces and the legal steps on whichever view of a Morris board is showing.

import { html, onPress, set, setClasses } from "../../dom.js";
import { playerName, t, translate } from "../../language.js";
import { prefer, preferences } from "../../preferences.js";
import { CubeView } from "./cube.js";
import { FlatView } from "./flat.js";

/** The nodes that a step names: where it comes from, if anywhere, and last where it acts. */
const nodesOf = (move) => move?.replace(/^x/, "").split("-") ?? [];

export class MorrisBoard {
  element = html("div", { class: "morris", role: "group", "data-label": "board" });
  #layout;
  #play;
  #view;
  #state = null;
  #marks = {};
  #selected = null;
  #lastPlayed = null;

  constructor(layout, play) {
    this.#layout = layout;
    this.#play = play;
    this.#view = this.#makeView();
    this.element.append(this.#view.element);
    if (this.#isCube) this.element.prepend(this.#makeSwitch());
  }

  get #isCube() {
    return Object.keys(this.#layout.faces).length > 0;
  }

  get #legal() {
    return this.#marks.canMove ? this.#state.legal : [];
  }

  show(state, marks) {
    const [last, before] = [state.moves.at(-1), this.#state];
    const moved = state.position !== before?.position;
    const newSuggestion = marks.suggested !== this.#marks.suggested && marks.suggested;
    [this.#state, this.#marks] = [state, marks];
    if (moved) this.#selected = null;
    this.#paint();
    if (moved && last && last !== this.#lastPlayed) this.#view.reveal(nodesOf(last).at(-1));
    else if (newSuggestion) this.#view.reveal(nodesOf(newSuggestion).at(-1));
    if (moved) this.#lastPlayed = null;
  }

  #makeView() {
    const View = this.#isCube && preferences.cubeView === "cube" ? CubeView : FlatView;
    return new View(this.#layout, (node) => this.#choose(node));
  }

  #makeSwitch() {
    const button = html("button", { class: "quiet view-switch" });
    const offerOther = () =>
      (button.dataset.text = `morris.view.other_than_${preferences.cubeView}`);
    offerOther();
    onPress(button, () => {
      prefer({ cubeView: preferences.cubeView === "cube" ? "net" : "cube" });
      offerOther();
      const old = this.#view.element;
      this.#view = this.#makeView();
      old.replaceWith(this.#view.element);
      translate(this.element);
      this.#paint();
      const last = this.#state.moves.at(-1);
      if (last) this.#view.reveal(nodesOf(last).at(-1));
    });
    return button;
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
    const move = this.#stepsByNode().get(node);
    if (move) return this.#play((this.#lastPlayed = move));
    this.#selected = node !== this.#selected && this.#movable().has(node) ? node : null;
    this.#paint();
  }

  #paint() {
    const { pieces, moves, events, turn } = this.#state;
    const [steps, movable] = [this.#stepsByNode(), this.#movable()];
    const formed = events.filter(({ type }) => type !== "capture").flatMap(({ at }) => at);
    // The whole of the last turn: its arrival, and the captures that followed.
    const lastTurn = moves.slice(moves.findLastIndex((move) => !move.startsWith("x")));
    const touched = lastTurn.flatMap(nodesOf);
    const suggested = nodesOf(this.#marks.suggested);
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
        formed: formed.includes(node),
        suggested: suggested.includes(node),
      });
    }
  }
}
