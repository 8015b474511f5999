"""The page as a player works it."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import kmcore

ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]
PHONES = {
    name: {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for name, (width, height) in {"upright": (360, 640), "sideways": (740, 340)}.items()
}
DOUBLE_TAP_MS = 350  # as in taps.js


def with_storage(items):
    """A script that fills the storage before the first page runs."""
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(items)})"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Tab:
    def __init__(self, page, url, network_may_fail):
        self.page = page
        self.errors = []
        self.network_may_fail = network_may_fail
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._heard)
        page.goto(url)

    def _heard(self, message):
        # The browser itself logs each failed request.
        from_network = re.match("Failed to load resource|WebSocket connection to", message.text)
        if message.type == "error" and not (from_network and self.network_may_fail):
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def press_anywhere(self, *names):
        """Press buttons of the page, or of its menu on a small screen."""
        for name in names:
            self["#status, #lobby-text"].filter(has_text=re.compile(".")).first.wait_for()
            if not self.button(name).is_visible() and self["[data-opens=menu]"].is_visible():
                self["[data-opens=menu]"].click()
            self.press(name)

    def choose_turn(self, words):
        self["#turns button"].get_by_text(words, exact=True).click()

    def confirm(self):
        self["#confirm-yes"].click()

    def tap(self, x, y):
        """One tap, long enough after the last to be no double tap."""
        self.page.wait_for_timeout(DOUBLE_TAP_MS + 50)
        self.page.touchscreen.tap(x, y)

    def cell(self, name):
        return self[f"[data-cell='{name}']"].first

    def fact(self, player, name):
        return self[f".card[data-owner='{player}'] [data-fact={name}] dd"]

    def expect_status(self, text):
        expect(self["#status"]).to_contain_text(text)

    def expect_text(self, selector, text):
        expect(self[selector]).to_be_visible()
        expect(self[selector]).to_contain_text(text)

    def expect_in_each_language(self, selector, en, pl, ro):
        for language, text in {"pl": pl, "ro": ro, "en": en}.items():
            self["#language"].select_option(language)
            self.expect_text(selector, text)

    def expect_front_face(self, name):
        expect(self[".cube [aria-pressed=true]"]).to_have_text(name)

    def expect_taken(self, count):
        """So many edges are drawn, or pieces are on the board."""
        expect(self["[data-cell]:not([data-owner=''])"]).to_have_count(count)

    def taken(self):
        cells = self["[data-cell]:not([data-owner=''])"]
        return dict(cells.evaluate_all("all => all.map(c => [c.dataset.cell, c.dataset.owner])"))

    def play(self, moves, choose=None):
        self[".dots, .morris"].wait_for()
        is_dots = self[".dots"].count()
        for move in moves.split() if isinstance(moves, str) else moves:
            for name in [move] if is_dots else move.removeprefix("x").split("-"):
                expect(self.cell(name)).to_have_attribute("aria-disabled", "false")
                (choose or self.click)(name)
            owner = "" if move.startswith("x") else re.compile("[12]")
            expect(self.cell(name)).to_have_attribute("data-owner", owner)

    def click(self, name):
        if self[".cube"].count():
            self.turn_to(name[0])
        self.cell(name).click()

    def face_button(self, name):
        return self[".cube .segments button"].get_by_text(name)

    def turn_to(self, face):
        self.face_button(face).click()

    def choose_by_keys(self, name):
        """Explore with the arrows until the cell has the focus, then press Enter."""
        for key in self._path_to(name):
            self.page.keyboard.press(key)
        self.page.keyboard.press("Enter")

    def focused(self):
        return self.page.evaluate("document.activeElement.dataset.cell")

    def focus_on_board(self):
        """The board is the next stop after the header."""
        self["[data-cell]"].first.wait_for()
        self.button("Rules").focus()
        self.page.keyboard.press("Tab")
        expect(self["[data-cell]:focus"]).to_have_count(1)

    def _path_to(self, name):
        # Always the arrow tried least from here: such a walk covers any connected board.
        tries = {}
        for _ in range(3000):
            if (here := self.focused()) == name:
                return
            tries[here] = tries.get(here, -1) + 1
            yield ARROWS[tries[here] % len(ARROWS)]
        raise AssertionError(f"the arrows never reach {name}")

    def choose_options(self, **options):
        for name, value in options.items():
            if name == "board":
                self[f"input[value={value}]"].check()
            elif name == "name":
                self["#question [name=name]"].fill(value)
            elif name == "public":
                self["[name=public]"].set_checked(value)
            else:
                self[f"select[name={name}]"].select_option(str(value))
        self.press("Start")

    def host_a_room(self, **options):
        """Gives the invite link."""
        self.press_anywhere("Online")
        self.press("Create a room")
        self.choose_options(**options)
        self.expect_status("Waiting for an opponent")
        return self["#invite-link"].input_value()

    def upload(self, content):
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
        self["#import-file"].set_input_files(file)

    def import_file(self, content, mode="shared", human=1):
        self.upload(content)
        self[f"#question[open] [name=mode][value='{mode} {human}']"].check()
        self.confirm()
        expect(self[f"[data-mode={mode}]"]).to_have_attribute("aria-pressed", "true")

    def load(self, game, mode="shared", human=1):
        """Import a kmcore game, and wait for it to show."""
        self.import_file(kmcore.write_record(game).encode(), mode, human)
        expect(self[f"[data-game={game.name}]"]).to_have_attribute("aria-pressed", "true")
        self.expect_taken(len(getattr(game.state(), "edges" if game.name == "dots" else "pieces")))
        expect(self["#status"]).not_to_be_empty()

    def exported(self):
        with self.page.expect_download() as download:
            self.press("Export game")
        return download.value.path().read_text()

    def stored(self, name):
        return json.loads(self.page.evaluate("name => localStorage[`kmcore.${name}`]", name))

    def hold(self, path):
        """Keep back the requests to a path. They collect in the list, to be let go or failed."""
        held = []
        self.page.route(f"**/v1/{path}", lambda route: held.append(route))
        return held

    def wait_for(self, condition):
        for _ in range(1000):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise AssertionError("gave up waiting")

    def check_accessibility(self):
        found = Axe().run(self.page).response["violations"]
        grave = [found for found in found if found["impact"] in ("serious", "critical")]
        assert [(found["id"], found["nodes"][0]["html"]) for found in grave] == []
