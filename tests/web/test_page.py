"""The page as a whole: its languages, its rules, and how it is served."""

import re
import sys
from itertools import pairwise
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import kmweb
from kmcore.causes import MESSAGES
from tests.web.games import dots_after
from tools.processes import HOST, Process, free_port

WEB = Path(kmweb.__file__).parent
ENGINE = WEB.parents[1] / "kmcore"


@pytest.fixture
def strings(tab):
    """Each language's own strings: the page's, and those of every game."""
    load = """async (name) => {
        const { VIEWS } = await import("./js/games/index.js");
        const { default: page } = await import(`./js/locales/${name}.js?unmerged`);
        const { default: causes } = await import(`./js/locales/causes/${name}.js`);
        const games = [...VIEWS.values()].map((view) => view.strings[name]);
        return Object.assign({}, page, causes, ...games);
    }"""
    return {name: tab.page.evaluate(load, name) for name in ("en", "pl", "ro")}


def test_every_language_has_every_string_with_the_same_blanks(strings):
    def blanks(language):
        return {key: set(re.findall(r"{(\w+)", text)) for key, text in strings[language].items()}

    assert blanks("en") == blanks("pl") == blanks("ro")
    assert all(text.strip() for language in strings.values() for text in language.values())


def test_every_string_that_is_asked_for_exists(strings):
    source = "".join(file.read_text() for file in [WEB / "index.html", *WEB.rglob("*.js")])
    keys = set(re.findall(r'(?:\bt\(|data-(?:text|label)=)"([\w.]+)"', source))
    files = {"dots": "dots/explain/reasons.py", "morris": "morris/explain/hints.py"}
    for game, path in files.items():
        lines = re.findall(r'^ +(?:return "|Effect|plain).*', (ENGINE / path).read_text(), re.M)
        keys |= {f"{game}.reason.{code}" for code in re.findall(r'"(\w+)"', "".join(lines))}
    assert {"undo", "dots.reason.double_deal", "morris.reason.forks"} <= keys
    assert keys <= strings["en"].keys()


def test_every_cause_of_a_refusal_has_words(strings):
    assert {key for key in strings["en"] if key.startswith("cause.")} == {
        f"cause.{cause}" for cause in MESSAGES
    }


def test_a_refusal_is_in_the_players_language(tab):
    tab.network_may_fail = True
    tab.upload(b"a1-b1 b1-a1")
    tab.expect_in_each_language("#failure", "Step 2, “b1-a1”: That edge", "krawędź", "deja")


@pytest.mark.parametrize(
    ("count", "boxes"), [(1, "1 kwadrat"), (3, "3 kwadraty"), (5, "5 kwadratów")]
)
def test_a_count_has_its_plural_form(tab, count, boxes):
    dots = "abcdefg"
    sides = [f"{left}{row}-{right}{row}" for left, right in pairwise(dots) for row in (1, 2)]
    tab.load(dots_after([*sides, *(f"{dot}1-{dot}2" for dot in dots[: count + 1])], rows=1, cols=6))
    tab["#language"].select_option("pl")
    tab.expect_text("#last-turn", f"{boxes}.")


def test_the_language_follows_the_browser_and_can_be_switched(visit):
    tab = visit(locale="ro-MD")
    tab.press("Moara 3D")
    labels = ["Piese de pus", "Piese în joc", "Fly", "Captură", "Timp de gândire"]
    expect(tab[".card"].first.locator("dt")).to_have_text(labels)
    tab.press("Pauză")
    expect(tab["#pause"]).to_have_text("Reia")
    tab["#language"].select_option("pl")
    tab.page.reload()
    expect(tab["html"]).to_have_attribute("lang", "pl")
    tab.expect_status("Gra jest wstrzymana")
    visit(locale="ja").expect_status("Your turn")


def test_the_rules_open_at_the_game_being_played(tab):
    for title in ("Moara 3D", "Dots and boxes"):
        tab.press(title, "Rules")
        expect(tab["#rules-text h3"].first).to_have_text(title)
        expect(tab["#rules-text h3"].first).to_be_in_viewport()
        tab["#rules-text p"].last.scroll_into_view_if_needed()
        tab.press("Close")


def test_two_tabs_keep_each_others_settings(tab, visit):
    other = visit(beside=tab)
    other.expect_status("Your turn")
    tab.press("Show chains")
    other.wait_for(lambda: other.stored("preferences").get("chains"))
    other["#language"].select_option("ro")
    other.press("Moara 3D")
    other.page.reload()
    other.press("Puncte și pătrate")
    expect(other["#switches button"].first).to_have_attribute("aria-pressed", "true")


def test_the_rules_warn_about_clearing_site_data(tab):
    tab.press("Rules")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Clearing its site data loses")
    tab.check_accessibility()


def test_it_is_served_under_a_strict_policy_and_asks_no_one_else(tab, server):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    policy = tab.page.reload().headers["content-security-policy"]
    tab.play("a1-b1")
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    assert {url.startswith(server.url) for url in asked} == {True}


def test_only_its_own_files_are_served_and_they_revalidate(server):
    with httpx.Client(base_url=server.url) as http:
        tag = http.get("/js/main.js").headers["etag"]
        assert http.get("/js/main.js", headers={"If-None-Match": tag}).status_code == 304
        assert http.get("/__init__.py").json()["code"] == "not_found"


def test_it_works_from_a_static_host(visit, server, tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "http.server", "-b", HOST, "-d", str(WEB.parent), str(port)]
    with Process(command, port, tmp_path, {}):
        tab = visit(f"http://{HOST}:{port}/kmweb/?api={server.url}")
        tab.play("a1-b1")
        tab.expect_taken(2)
        tab.press("Online", "Create a room", "Start")
        tab.expect_status("Waiting for an opponent")
        visit(tab["#invite-link"].input_value()).expect_status("Gold to move")
