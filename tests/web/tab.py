"""The page as a player works it."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import kmcore

TITLES = {"dots": "Dots and boxes", "morris": "Moara 3D"}
ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]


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

    def cell(self, name):
        return self[f"[data-cell='{name}']"].first

    def fact(self, player, name):
        return self[f".card[data-owner='{player}'] [data-fact={name}] dd"]

    def expect_status(self, text):
        expect(self["#status"]).to_contain_text(text)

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
            self[".cube .segments button"].get_by_text(name[0]).click()
        self.cell(name).click()

    def choose_by_keys(self, name):
        """Explore with the arrows until the cell has the focus, then press Enter."""
        for key in self._path_to(name):
            self.page.keyboard.press(key)
        self.page.keyboard.press("Enter")

    def focused(self):
        return self.page.evaluate("document.activeElement.dataset.cell")

    def tab_to(self, locator):
        for _ in range(40):
            if locator.evaluate_all("all => all.includes(document.activeElement)"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {locator}")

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
            else:
                self[f"select[name={name}]"].select_option(str(value))
        self.press("Start")

    def upload(self, content):
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
        self["#import-file"].set_input_files(file)

    def load(self, game, mode="Two players"):
        """Import a kmcore game, and wait for it to show."""
        self.press(mode)
        self.upload(kmcore.write_record(game).encode())
        expect(self.button(TITLES[game.name])).to_have_attribute("aria-pressed", "true")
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
