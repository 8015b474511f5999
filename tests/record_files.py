"""One small record, as editors save it. Whatever decodes records is tested on all of these."""

import codecs

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
COMMENTS = {"cp1250": "Piesă, źle, Ťuk", "cp1251": "хороший ход", "cp1252": "très bien"}

# Each file is the step a1-b1, and comes with the text that it must decode to.
_TEXTS = ["a1b1", "a1\u2013b1", "{très bien} a1\u00a0\u2013 b1\r\n"]
READABLE = [
    *(
        ((mark + text).encode(encoding), text)
        for text in [*_TEXTS, "# 好棋 😀\na1\u2013b1"]
        for encoding in UNICODE
        for mark in ("", "\ufeff")
    ),
    *((text.encode("cp1252"), text) for text in _TEXTS),
    *(
        (content := f"a1\u2013b1 {{{comment}}}".encode(page), content.decode("cp1252", "replace"))
        for page, comment in COMMENTS.items()
    ),
]
DAMAGED = [
    codecs.BOM_UTF16_LE + b"a",
    "a1-b1 # é".encode("utf-16-le")[:-1],
    "a1-b1 # 😀".encode("utf-16-be")[:-2],
    "a1-b1\n".encode("utf-32")[:-1],
]
