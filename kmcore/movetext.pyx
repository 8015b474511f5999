"""Tokenizes movetext, as people type and save it, into tags and moves.

A hand-written lexer: a regular expression takes several milliseconds over the longest move list.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

from kmcore.errors import InvalidMoveError, about_step

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE" (Py_UCS4 letter)

cdef enum Token:
    END
    TAG
    WORD
    UNCLOSED

cdef enum:
    PAST_END = 0x110000  # no character has this code

cdef tuple RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
cdef dict UNCLOSED_CAUSES = {
    "{": "the comment is never closed",
    "[": 'a tag is written [Name "value"]',
}


cdef inline bint is_dash(Py_UCS4 letter) noexcept:
    return letter in "-\u2013"


cdef inline bint is_separator(Py_UCS4 letter) noexcept:
    return is_space(letter) or letter in ",;\ufeff"


cdef inline bint ends_line(Py_UCS4 letter) noexcept:
    return letter in "\n\r\v\f\x85\u2028\u2029" or letter == PAST_END


cdef inline bint ends_word(Py_UCS4 letter) noexcept:
    return is_separator(letter) or letter in "#{[" or letter == PAST_END


@cython.final
cdef class Lexer:
    """`advance` finds each token as `text[start:end]`, in time that is linear whatever the text."""

    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t length, start, end
    cdef (Py_ssize_t, Py_ssize_t) name, value  # the spans of a tag's parts

    def __cinit__(self, str text not None):
        self.text, self.length = text, len(text)
        self.kind, self.data = PyUnicode_KIND(text), PyUnicode_DATA(text)

    cdef Token advance(self) noexcept:
        self.start = self.end = self.skip_ignored(self.end)
        if self.start == self.length:
            return END
        if self.at(self.start) not in "{[":
            self.end = self.skip_word(self.start)
            return WORD
        if self.at(self.start) == "[" and self.accept_tag():
            return TAG
        self.end = self.skip_line(self.start)
        return UNCLOSED

    cdef str token(self):
        return self.text[self.start:self.end]

    cdef bint is_result(self):
        if self.at(self.start) not in "01*":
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
        """Separators, comments and move numbers."""
        cdef Py_ssize_t ahead
        cdef Py_UCS4 letter
        while True:
            ahead, letter = index, self.at(index)
            if is_separator(letter):
                index += 1
            elif letter == "#":
                index = self.skip_line(index)
            elif letter == "{":
                while self.at(ahead) != "}":
                    if ahead == self.length:
                        return index
                    ahead += 1
                index = ahead + 1
            else:
                while self.at(ahead) in "0123456789":
                    ahead += 1
                if ahead == index or self.at(ahead) != ".":
                    return index
                index = ahead
                while self.at(index) == ".":
                    index += 1

    cdef Py_ssize_t skip_word(self, Py_ssize_t index) noexcept:
        """A word goes on past blanks that are next to a dash: `a1 - b1`."""
        cdef Py_ssize_t ahead
        while True:
            while not ends_word(self.at(index)):
                index += 1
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
    """What a text holds before its first syntax error. Reading stops at `most` moves.

    Whether the moves make sense is for a game to say.
    """

    cdef readonly list moves
    cdef str text
    cdef Py_ssize_t tags_end
    cdef tuple error  # the token, and the cause

    def __cinit__(self, text, Py_ssize_t most):
        self.text, self.moves = str.__str__(text), []  # Cython's str takes no subclass
        cdef Lexer lexer = Lexer(self.text)
        cdef bint ended = False
        cdef Token token
        while self.error is None and len(self.moves) < most and (token := lexer.advance()) != END:
            if token == TAG:
                self.tags_end = lexer.end
            elif token == UNCLOSED:
                self.error = lexer.token(), UNCLOSED_CAUSES[self.text[lexer.start]]
            elif ended:
                self.error = lexer.token(), "nothing may follow the game's result"
            elif lexer.is_result():
                ended = True
            else:
                self.moves.append(lexer.token())

    @property
    def has_tags(self):
        return self.tags_end > 0

    @property
    def is_malformed(self):
        return self.error is not None

    def check_syntax(self, number):
        """Raise the error as step `number`. Only a game can tell how many steps `moves` are."""
        if self.error:
            raise InvalidMoveError(about_step(number, *self.error), number)

    def tags(self):
        """Each tag's name and value. Lazy, so that a text that is refused never pays for them."""
        cdef Lexer lexer = Lexer(self.text)
        while lexer.end < self.tags_end:
            if lexer.advance() == TAG:
                name = self.text[lexer.name[0]:lexer.name[1]]
                yield name, self.text[lexer.value[0]:lexer.value[1]]
