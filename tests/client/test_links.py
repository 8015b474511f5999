import pytest

from kmclient import Link


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (" http://h:1/#room=r&invite=i\n", Link("http://h:1", "r", "i")),
        ("HTTPS://H/km/#invite=i&room=r&other=1", Link("https://h/km", "r", "i")),
        ("https://pages/game/?api=https%3A%2F%2Fh%2F#room=r", Link("https://h", "r")),
        ("h:1/index.html?from=mail#room=r", Link("http://h:1", "r")),
    ],
)
def test_links(text, link):
    assert Link.parse(text) == link == Link.parse(str(link))


@pytest.mark.parametrize("text", ["", "r", "http://h/", "#room=r", "ftp://h#room=r", "h:x#room=r"])
def test_what_is_not_a_link(text):
    with pytest.raises(ValueError, match="is not a"):
        Link.parse(text)
