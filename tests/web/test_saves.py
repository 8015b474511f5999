import base64
import codecs
import json

import pytest
from playwright.sync_api import expect

import kmcore
from tests.samples import DATA
from tests.web.games import dots_after
from tests.web.tab import with_storage


def choose_level(tab, level, answer="OK"):
    tab["#level"].click()
    tab.page.get_by_label(level, exact=True).check()
    tab["#question"].get_by_role("button", name=answer).click()


def test_each_game_and_mode_has_its_own_save(tab):
    tab.play("a1-b1")
    tab.expect_taken(2)
    against_computer = tab.taken()
    tab.press("Two players")
    tab.expect_status("Gold to move")
    tab.play("e4-e5")
    tab.press("Moara 3D")
    tab.expect_status("Place a piece")
    tab.play("Fd2 Fd3 Fd5")
    tab.page.reload()
    tab.expect_taken(3)
    expect(tab.button("Two players")).to_have_attribute("aria-pressed", "true")
    tab.press("Computer")
    tab.expect_status("Your turn. Place")
    tab.expect_taken(0)
    tab.press("Dots and boxes")
    tab.expect_taken(2)
    assert tab.taken() == against_computer
    tab.press("Two players")
    tab.expect_taken(1)


def test_a_reload_plays_the_reply_that_was_owed(tab):
    held = tab.hold("ai/move")
    tab.play("a1-b1")
    tab.wait_for(lambda: held)
    tab.page.reload()
    tab.wait_for(lambda: len(held) == 2)
    held[1].continue_()
    tab.expect_status("Your turn")
    assert sorted(tab.taken().values()) == ["1", "2"]


def test_the_level_rules(tab):
    expect(tab["#level"]).to_have_text("Level: Medium")
    tab.play("a1-b1")
    tab.expect_taken(2)
    position = tab.taken()
    choose_level(tab, "Easy", "Cancel")
    tab["#level"].click()
    expect(tab.page.get_by_label("Medium", exact=True)).to_be_checked()
    tab.check_accessibility()
    tab.page.get_by_label("Easy", exact=True).check()
    tab.page.keyboard.press("Escape")
    expect(tab["#level"]).to_have_text("Level: Medium")

    choose_level(tab, "Hard")
    expect(tab["#level"]).to_have_text("Level: Hard")
    tab.page.reload()
    tab.expect_status("Your turn")
    assert tab.taken() == position
    tab.press("New game")
    tab.choose_options(rows=2, cols=5)
    expect(tab["[data-cell]"]).to_have_count(27)
    expect(tab[".card[aria-current=true] h2"]).to_have_text("Gold you")
    with tab.page.expect_request("**/v1/ai/move") as request:
        tab.play("a1-b1")
    assert request.value.post_data_json["level"] == "hard"


def test_undo_goes_back_to_before_the_humans_last_step(tab):
    game = kmcore.Dots()
    game.play("a1-b1 a1-a2 a2-b2 b1-b2 e4-e5")
    tab.load(game, "computer")
    tab.press("Undo")
    tab.expect_taken(2)
    tab.expect_status("Your turn")


def test_pause_blocks_the_board_and_stops_both_clocks(tab):
    tab.page.clock.install()
    tab.page.reload()
    tab.expect_status("Your turn")
    tab.page.clock.fast_forward(120_000)
    tab.press("Pause")
    expect(tab.fact(1, "time")).to_contain_text("2:")
    frozen = tab["[data-fact=time] dd"].all_inner_texts()
    tab.page.clock.fast_forward(600_000)
    tab.cell("a1-b1").click(force=True)
    tab.page.reload()
    tab.expect_status("paused")
    tab.check_accessibility()
    assert (tab["[data-fact=time] dd"].all_inner_texts(), tab.taken()) == (frozen, {})
    tab["#overlay-action"].click()
    tab.play("a1-b1")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_the_page_plays_without_storage(visit, script):
    tab = visit(script=script)
    tab.play("a1-b1")
    tab.expect_taken(2)
    tab.expect_text("#storage-warning", "can't store anything")
    tab.press("Two players", "Computer")
    tab.expect_taken(2)


VALID = {"format": 1, "spec": {"moves": []}, "level": "easy", "paused": False, "clocks": [0, 0]}


@pytest.mark.parametrize(
    "save",
    [
        "{not json",
        "null",
        json.dumps(VALID | {"format": 2}),
        json.dumps(VALID | {"clocks": "00"}),
        json.dumps(VALID | {"spec": {"moves": ["a1-b1", "a1-b1"]}}),
    ],
)
def test_a_damaged_save_is_set_aside_and_the_page_plays(visit, save):
    script = with_storage({"kmcore.dots.computer": save, "kmcore.preferences": save})
    tab = visit(script=script, network_may_fail=True)
    tab.play("a1-b1")
    tab.expect_text("#storage-warning", "set aside")
    assert tab.page.evaluate("localStorage['kmcore.dots.computer.unreadable']") == save


def test_saves_of_format_1_open(visit):
    sample = json.loads((DATA / "browser-format-1.json").read_text())
    tab = visit(script=with_storage({key: json.dumps(value) for key, value in sample.items()}))
    tab.expect_status("Jocul este în pauză")
    expect(tab[".net svg"]).to_have_count(6)
    assert tab.taken() == {"Fd2": "1", "Bd6": "2"}
    expect(tab["#level"]).to_have_text("Nivel: Greu")
    expect(tab["[data-fact=time] dd"]).to_have_text(["1:05", "0:02"])
    tab.press("Puncte și pătrate", "Doi jucători")
    tab.expect_taken(2)
    assert tab.taken() == {"a3-b3": "0", "a1-b1": "2"}


def test_saves_of_format_1_with_a_strength_and_a_side_open(visit):
    sample = json.loads((DATA / "browser-format-1-strength.json").read_text())
    tab = visit(script=with_storage({key: json.dumps(value) for key, value in sample.items()}))
    tab.expect_status("Your turn")
    expect(tab["#level"]).to_have_text("Strength: 13")
    expect(tab[".card h2"]).to_have_text(["Gold computer", "Coral you"])
    expect(tab["#tip"]).to_be_hidden()
    tab.press("Online")
    expect(tab["#lobby-name"]).to_have_value("Zoë")
    expect(tab["#lobby-clock"]).to_have_value("3+2")


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("a1-", "a1\u2013").encode("cp1252"),
    ],
)
def test_a_record_comes_back_however_it_was_saved(tab, encode):
    record = (DATA / "dots-format-1.record").read_text()
    tab.import_file(encode(record))
    tab.expect_status("Gold wins")
    assert tab.exported() == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_too_large_for_one_request_is_read(tab, encoding):
    record = "{très} a1\u2013b1 {" + "x" * 250_000 + "} a2\u2013b2"
    tab.import_file(record.encode(encoding))
    tab.expect_taken(2)
    assert tab.taken() == {"a1-b1": "1", "a2-b2": "2"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-be"])
def test_pieces_of_a_file_split_no_character(tab, encoding):
    text = "{t" + "😀好\u2013😀é a1" * 17_000
    read = """async ([file]) => {
        const { textOf } = await import("./js/files.js");
        const bytes = Uint8Array.from(atob(file), (character) => character.charCodeAt());
        return textOf(new Blob([bytes]), new AbortController().signal);
    }"""
    is_whole = tab.page.evaluate(read, [base64.b64encode(text.encode(encoding)).decode()]) == text
    assert is_whole


def test_an_import_loses_nothing_unasked(tab):
    tab.network_may_fail = True
    tab.press("Two players")
    tab.play("a1-b1")
    tab.upload(b"a2-b2 <img/src=x>")
    expect(tab["#failure"]).to_contain_text("Step 2, “<img/src=x>”")
    tab.press("Close")
    tab.upload(b" \n")
    expect(tab["#failure"]).to_contain_text("empty")
    tab.upload("a2-b2 # cut".encode("utf-16")[:-1])
    expect(tab["#failure"]).to_contain_text("damaged")
    tab.upload(b"a2-b2 a3-b3")
    tab.expect_text("#question", "This replaces a saved game")
    tab.press("Cancel")
    assert tab.taken() == {"a1-b1": "1"}
    tab.import_file(b"a2-b2 a3-b3")
    tab.expect_taken(2)


@pytest.mark.parametrize(
    ("mode", "human", "status", "edges"),
    [("shared", 1, "Coral to move", 1), ("computer", 1, "Your", 2), ("computer", 2, "Your", 1)],
)
def test_an_import_goes_on_in_the_mode_that_is_chosen(tab, mode, human, status, edges):
    tab.upload(b"a1-b1")
    expect(tab.page.get_by_label("Two players")).to_be_checked()
    tab.check_accessibility()
    tab.press("Cancel")
    tab.import_file(b"a1-b1", mode, human)
    tab.expect_taken(edges)
    tab.expect_status(status)


def test_one_of_a_files_games_is_chosen(tab):
    tab.network_may_fail = True
    games = [kmcore.write_record(dots_after(move)) for move in ("a1-b1", "c3-c4")]
    tab.upload("\n".join(games).encode())
    tab.page.get_by_label("From 1 to 2").fill("2")
    tab.confirm()
    tab["#confirm-yes"].get_by_text("Import game").click()
    tab.expect_taken(1)
    assert tab.taken() == {"c3-c4": "1"}


def test_a_stale_tab_takes_up_the_newer_game_instead_of_overwriting_it(tab, visit):
    tab.press("Two players")
    tab.play("a1-b1")
    visit(beside=tab).play("a2-b2 a3-b3")
    tab.press("Pause")
    tab.expect_taken(3)
    assert len(tab.stored("dots.shared")["spec"]["moves"]) == 3


def test_with_no_room_to_set_it_aside_a_later_releases_save_stays_put(visit):
    later = json.dumps(VALID | {"format": 2})
    full = """; const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
          if (key.endsWith("unreadable")) throw new Error("full");
          setItem.call(this, key, text);
        }"""
    tab = visit(script=with_storage({"kmcore.dots.computer": later}) + full)
    tab.play("a1-b1")
    tab.expect_taken(2)
    tab.page.reload()
    tab.expect_taken(2)
    assert tab.stored("dots.computer")["format"] == 2


def test_an_imported_record_does_not_inherit_the_open_games_rules(tab):
    tab.press("Moara 3D")
    tab.expect_status("Place a piece")
    tab.import_file(b'[Board "classic"] a1 b2', "computer")
    tab.expect_taken(2)
    assert tab.stored("morris.computer")["spec"]["options"]["protect_mills"]
