import json

from tests.server.calls import ok


def test_users_text_ends_no_line_for_any_reader(http):
    metadata = {"text": "a\nb\rc\x0bd\x1ce\x85f\u2028g\u2029hș"}
    seat = ok(http.post("/v1/rooms", json={"game": "dots", "metadata": metadata}), 201)
    with http.stream("GET", f"/v1/rooms/{seat['room']['id']}/events") as response:
        data = next(line for line in response.iter_lines() if line.startswith("data: "))
    assert json.loads(data.removeprefix("data: "))["room"]["metadata"] == metadata
