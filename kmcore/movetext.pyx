"""Tokenizes movetext, as people type and save it, into tags and moves.

A hand-written lexer: a regular expression takes several milliseconds over the longest move list.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

import re

from kmcore.errors import InvalidMoveError

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE" (Py_UCS4 letter)

cdef enum Token:
    END
    TAG
    WORD
    UNCLOSED

cdef enum:
    PAST_END = 0x110000  # no character has this code
    MOST_HEADER_NAMES = 64

cdef tuple RESULTS = ("1-0", "0-1", "1/2-1/2", "\u00bd-\u00bd", "*")
# Tags that say where a game starts; and all those that, among the steps, must be another game's.
cdef frozenset STARTS = frozenset(["fen", "position", "setup"])
cdef frozenset HEADINGS = STARTS | frozenset(
    "event site date round white black player1 player2 format game variant".split()
)
cdef tuple FIRST_LINES = ('[Event "', '[Format "', '[FEN "', '[Site "')
cdef object JSON_START = re.compile(
    r'[\s\ufeff]*+(?:\{\s*+"[^"]{0,200}"\s*+:|\[\s*+["{\[\]])'
)


def looks_like_json(text):
    """An object would pass for a comment."""
    return JSON_START.match(text) is not None


cdef inline bint is_dash(Py_UCS4 letter) noexcept:
    return letter in "-\u2013"


cdef inline bint is_separator(Py_UCS4 letter) noexcept:
    return is_space(letter) or letter in ",;\ufeff"


cdef inline bint ends_line(Py_UCS4 letter) noexcept:
    return letter in "\n\r\v\f\x85\u2028\u2029" or letter == PAST_END


cdef inline bint opens_variation(Py_UCS4 letter) noexcept:
    return letter in "(\uff08"


cdef inline bint ends_word(Py_UCS4 letter) noexcept:
    return is_separator(letter) or letter in "#{[$" or opens_variation(letter) or letter == PAST_END


@cython.final
cdef class Lexer:
    """`advance` finds each token as `text[start:end]`, in time that is linear whatever the text."""

    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t length, start, end
    cdef (Py_ssize_t, Py_ssize_t) name, value  # the spans of a tag's parts
    cdef bint is_first_turn  # by a number since the token before

    def __cinit__(self, str text not None, Py_ssize_t start=0):
        self.text, self.length, self.end = text, len(text), min(max(start, 0), len(text))
        self.kind, self.data = PyUnicode_KIND(text), PyUnicode_DATA(text)

    cdef Token advance(self) noexcept:
        self.is_first_turn = False
        self.start = self.end = self.skip_ignored(self.end)
        if self.start == self.length:
            return END
        if not (self.at(self.start) in "{[" or opens_variation(self.at(self.start))):
            self.end = self.skip_word(self.start + (self.at(self.start) == "$"))
            return WORD
        if self.at(self.start) == "[" and self.accept_tag():
            return TAG
        self.end = self.skip_line(self.start)
        return UNCLOSED

    cdef str token(self):
        return self.text[self.start:self.end]

    cdef str move(self):
        """The token, less a glyph such as `?!`. A glyph alone may stand for an unknown step."""
        cdef Py_ssize_t end = self.end
        while end > self.start and self.at(end - 1) in "!?\uff01\uff1f":
            end -= 1
        return self.text[self.start:end] or self.token()

    cdef str unclosed_cause(self):
        if opens_variation(self.at(self.start)):
            is_capture = self.is_bracketed_capture(self.start)
            return "capture_in_brackets" if is_capture else "unclosed_variation"
        return "unclosed_comment" if self.at(self.start) == "{" else "tag_spelling"

    cdef str tag_name(self):
        return self.text[self.name[0]:self.name[1]]

    cdef bint is_result(self):
        if self.at(self.start) not in "01*\u00bd":
            return False
        for result in RESULTS:
            if self.spells(result):
                return True
        return False

    cdef bint spells(self, str word):
        """Whether the token is `word`, with either dash and any space around it."""
        cdef Py_ssize_t index = self.start
        cdef Py_UCS4 letter
        for letter in word:
            index = self.skip_blanks(index)
            if not (is_dash(self.at(index)) if letter == "-" else self.at(index) == letter):
                return False
            index += 1
        return index == self.end

    cdef bint accept_tag(self) noexcept:
        cdef Py_ssize_t first = self.skip_spaces(self.start + 1), index = first
        while self.at(index).isalnum() or self.at(index) == "_":
            index += 1
        self.name = first, index
        index = self.skip_spaces(index)
        if self.name[0] == self.name[1] or self.at(index) != '"':
            return False
        first = index = index + 1
        while self.at(index) != '"':
            if ends_line(self.at(index)):
                return False
            index += 2 if self.at(index) == "\\" and self.at(index + 1) != "\n" else 1
        self.value = first, index
        index = self.skip_spaces(index + 1)
        self.end = index + 1
        return self.at(index) == "]"

    cdef Py_ssize_t skip_ignored(self, Py_ssize_t index) noexcept:
        """Separators, comments, variations, numeric annotation glyphs and turn numbers."""
        cdef Py_ssize_t ahead
        cdef Py_UCS4 letter
        while True:
            letter = self.at(index)
            if is_separator(letter):
                ahead = index + 1
            elif letter == "#":
                ahead = self.skip_line(index)
            elif letter == "{":
                ahead = self.skip_comment(index)
            elif opens_variation(letter):
                ahead = self.skip_variation(index)
            elif letter == "$":
                ahead = self.skip_glyph(index)
            else:
                ahead = self.skip_number(index)
            if ahead == index:
                return index
            index = ahead

    # Each of these four gives back `start` if what is there is not whole.

    cdef Py_ssize_t skip_comment(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t index
        for index in range(start, self.length):
            if self.at(index) == "}":
                return index + 1
            if self.at(index) == "[" and ends_line(self.at(index - 1)):
                if self.text.startswith(FIRST_LINES, index):  # it must not swallow the next game
                    break
        return start

    cdef Py_ssize_t skip_variation(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t index = start, depth = 0, ahead
        cdef Py_UCS4 letter
        if self.is_bracketed_capture(start):
            return start
        while index < self.length and self.at(index) != "[":  # that is the next game's tag
            letter, ahead = self.at(index), index + 1
            if letter == "{":
                if (ahead := self.skip_comment(index)) == index:
                    break
            elif letter == "#" and is_space(self.at(index - 1)):
                ahead = self.skip_line(index)
            depth += opens_variation(letter) - (letter in ")\uff09")
            if not depth:
                return ahead
            index = ahead
        return start

    cdef bint is_bracketed_capture(self, Py_ssize_t start) noexcept:
        """`g1(xb6)` is more likely a capture that was made than one that was not."""
        cdef Py_ssize_t index = self.skip_blanks(start + 1)
        if self.at(index) not in "xX":
            return False
        while index < start + 5 and self.at(index).isalpha():
            index += 1
        return self.at(index) in "0123456789"

    cdef Py_ssize_t skip_glyph(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t index = self.skip_digits(start + 1)
        cdef bint is_whole = ends_word(self.at(index)) or self.at(index) in "xX"
        return index if index > start + 1 and is_whole else start

    cdef Py_ssize_t skip_number(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t index = self.skip_digits(start)
        if index == start or self.at(index) != ".":
            return start
        while self.at(index) == ".":
            index += 1
        self.is_first_turn |= index == start + 2 and self.at(start) == "1"
        return index

    cdef inline Py_ssize_t skip_digits(self, Py_ssize_t index) noexcept:
        while self.at(index) in "0123456789":
            index += 1
        return index

    cdef Py_ssize_t skip_word(self, Py_ssize_t index) noexcept:
        """A word goes on past blanks that are next to a dash: `a1 - b1`."""
        cdef Py_ssize_t ahead
        while True:
            while not ends_word(self.at(index)):
                index += 1
                if self.at(index) in "xX" and self.at(index - 1) in "!?":  # as in `g1!xb6`
                    return index
            ahead = self.skip_blanks(index)
            if ends_word(self.at(ahead)):
                return index
            if not (is_dash(self.at(index - 1)) or is_dash(self.at(ahead))):
                return index
            index = ahead

    cdef inline Py_ssize_t skip_line(self, Py_ssize_t index) noexcept:
        while not ends_line(self.at(index)):
            index += 1
        return index

    cdef inline Py_ssize_t skip_blanks(self, Py_ssize_t index) noexcept:
        while is_space(self.at(index)) and not ends_line(self.at(index)):
            index += 1
        return index

    cdef inline Py_ssize_t skip_spaces(self, Py_ssize_t index) noexcept:
        while is_space(self.at(index)):
            index += 1
        return index

    cdef inline Py_UCS4 at(self, Py_ssize_t index) noexcept:
        """Every read of the text comes through here, and is checked against its bounds."""
        if 0 <= index < self.length:
            return PyUnicode_READ(self.kind, self.data, index)
        return PAST_END


cdef class Movetext:
    """One game of a text, from `start` to its end or its first syntax error.

    Reading stops at `most` moves. Whether they make sense is for a game to say.
    """

    cdef readonly list moves
    cdef readonly Py_ssize_t next_game  # where it starts, or 0 if there is none
    cdef str text
    cdef Py_ssize_t start, tags_end, first_turn_at
    cdef set header  # the names of the tags before the steps
    cdef tuple error  # the token, and the cause

    def __cinit__(self, text, Py_ssize_t most, Py_ssize_t start=0):
        self.text, self.moves = str.__str__(text), []  # Cython's str takes no subclass
        self.start, self.header = start, set()
        self.read(Lexer(self.text, start), most)

    cdef read(self, Lexer lexer, Py_ssize_t most):
        cdef Token token = self.read_header(lexer)
        cdef Py_ssize_t words_end = 0, later_tags_end = 0
        cdef bint ended = False, has_heading = False, is_new_header = False
        while token != END and self.error is None and len(self.moves) < most:
            if token == TAG:
                later_tags_end, name = lexer.end, lexer.tag_name().lower()
                has_heading |= ended or name in HEADINGS
                is_new_header |= name in STARTS or has_heading and name in self.header
            elif has_heading or is_new_header or self.restarts(lexer, ended):
                self.next_game = words_end
                return
            else:
                self.tags_end, words_end = max(self.tags_end, later_tags_end), lexer.end
                if token == UNCLOSED:
                    self.error = lexer.token(), lexer.unclosed_cause()
                elif ended:
                    self.error = lexer.token(), "after_result"
                elif lexer.is_result():
                    ended = True
                else:
                    self.moves.append(lexer.move())
            token = lexer.advance()
        if is_new_header:  # of a last game, which has no steps
            self.next_game = words_end
        else:
            self.tags_end = max(self.tags_end, later_tags_end)

    cdef bint restarts(self, Lexer lexer, bint ended):
        """Whether the numbers go back to 1. In `1. a1 1. b6`, each player merely has a number."""
        if not lexer.is_first_turn:
            return False
        since, self.first_turn_at = len(self.moves) - self.first_turn_at, len(self.moves)
        return ended or since > 1

    cdef Token read_header(self, Lexer lexer) except *:
        """Gives the token after it. If its first tag comes round again, the game has no steps."""
        cdef Token token
        first = None
        while (token := lexer.advance()) == TAG:
            name = lexer.tag_name().lower()
            if name == first and len(self.header) > 1:
                self.next_game = self.tags_end
                return END
            first, self.tags_end = first or name, lexer.end
            if len(self.header) < MOST_HEADER_NAMES:
                self.header.add(name)
        return token

    @property
    def has_tags(self):
        return self.tags_end > 0

    @property
    def is_malformed(self):
        return self.error is not None

    def check_syntax(self, number):
        """Raise the error as step `number`. Only a game can tell how many steps `moves` are."""
        if self.error:
            token, cause = self.error
            raise InvalidMoveError.of(cause).at_step(number, token)

    def check_is_last(self, number):
        cdef Lexer lexer = Lexer(self.text, self.next_game)
        if self.next_game:
            lexer.advance()
            raise InvalidMoveError.of("second_game").at_step(number, lexer.token())

    def line_of(self, Py_ssize_t index):
        """The number of the line, from 1, that has `moves[index]`."""
        cdef Lexer lexer = Lexer(self.text, self.start)
        cdef Token token
        while index >= 0 and (token := lexer.advance()) != END:
            index -= token == WORD
        return len(self.text[:lexer.start + 1].splitlines())

    def tags(self):
        """Each tag's name and value. Lazy, so that a text that is refused never pays for them."""
        cdef Lexer lexer = Lexer(self.text, self.start)
        while lexer.end < self.tags_end:
            if lexer.advance() == TAG:
                yield lexer.tag_name(), self.text[lexer.value[0]:lexer.value[1]]
