import { html } from "../../dom.js";

class Board {
  element = html("div");

  constructor(layout, play) {
    this.element.addEventListener("click", ({ target }) => target.value && play(target.value));
  }

  show({ legal, left }, { canMove }) {
    const buttons = (canMove ? legal : []).map((value) => html("button", { value }, value));
    this.element.replaceChildren(html("p", {}, `${left} left`), ...buttons);
  }
}

export default { Board, strings: { en: { "nim.title": "Nim" } } };
