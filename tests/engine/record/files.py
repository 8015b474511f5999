"""Game files as people bring them."""

CLASSIC = "morris", {"board": "classic"}
MILL_GAME = ["a1", "b6", "d1", "f6", "g1", "xb6"]

PLACING_FEN = "********/*@*****@/****OO** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes"
SLIDING_FEN = "@**@*O**/*@*****@/**O*OO** w m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 20 ids:nodes"
OLD_FEN = "@**@*O**/*@*****@/**O*OO** b m s 4 0 4 0 0 3 20"

PLAYOK = '[Site "PlayOK"]\n[GameType "70,0"]\n\n1. 22 4 2. 23 6 3.\n24x4 1-0\n'
NAMED = '[Event "Club night"]\n[Variant "Nine Men\'s Morris"]\n\n1. a1 b6 2. d1 f6 3. g1xb6 *\n'
TWO_GAMES = '[Event "one"]\n\n1. a1 b6\n\n[Event "two"]\n\n1. g7 c3\n'

MILL_GAMES = {
    "a variation": "1. a1 b6 (1... g7 2. d1 (2. a4)) 2. d1 f6 3. g1xb6 *",
    "a bracket in a variation's comment": "1. a1 b6(1... g7 {sad :) [%clk 1]}) 2. d1 f6 3. g1xb6",
    "glyphs": "1. a1?! b6 2. d1! f6?? 3. g1xb6!! *",
    "numeric glyphs": "1. a1 $6 b6 2. d1$1 f6?$4 $14 3. g1xb6 $18 *",
    "a note in full-width brackets": "1. a1 b6\n2. d1 f6 \uff08weak\uff09\n3. g1xb6\n",
    "glyphs before a capture": "1. a1 b6 2. d1 f6 3. g1!xb6",
    "numeric ones there": "1. a1 b6 2. d1 f6 3. g1 $1xb6",
    "a line's comment in a variation": "1. a1 b6 (1... g7 # a ( b\n) 2. d1 f6 # 1)\n3. g1xb6",
    "a number for each player": "1. a1 1. b6 2. d1 2. f6 3. g1xb6",
    "a list as Markdown takes it": "1. a1\n1. b6\n1. d1\n1. f6\n1. g1xb6",
    "tags added at the end": '[Variant "classic"] a1 b6 d1 f6 g1xb6 * [Event "x"] [Game "morris"]',
    "PlayOK's": PLAYOK,
    "a named variant": NAMED,
    "a variant's identifier": '[Variant "standard_9mm"] a1 b6 d1 f6 g1 xb6 \u00bd-\u00bd',
    "a tag among the steps": '1. a1 [Clock "5"] 1... b6 2. d1 f6 3. g1xb6 1-0 [Annotator "x"]',
}
