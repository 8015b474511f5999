// A small screen has no room for the menu and the move list, so they move into dialogs.

import { byId, onPress } from "../dom.js";

const desktop = matchMedia("(width >= 1100px) and (height >= 600px)"); // as in layout.css

export function useDrawers() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    const name = opener.dataset.opens;
    const drawer = byId(`${name}-drawer`);
    const parts = [...document.querySelectorAll(`[data-drawer=${name}]`)];
    const homes = parts.map((part) => part.parentNode.insertBefore(new Comment(), part));
    const arrange = () => {
      drawer.close();
      if (desktop.matches) parts.forEach((part, index) => homes[index].after(part));
      else drawer.querySelector(".content").append(...parts);
    };
    arrange();
    desktop.addEventListener("change", arrange);
    onPress(opener, () => {
      drawer.showModal();
      drawer.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
    });
    // Before the button acts, since it may open another dialog.
    const closeIfChosen = ({ target }) =>
      target.closest(".content button:not([data-copy], [aria-disabled=true])") && drawer.close();
    drawer.addEventListener("click", closeIfChosen, true);
  }
}
