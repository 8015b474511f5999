"""Every cause for which input is refused: a stable identifier, and its message in English.

A client may show its own text for an identifier, filled in from the error's `values`.
"""

from string import Formatter
from typing import Any

_WHAT_WE_READ = "kmcore reads its own records, lists of steps, Sanmill's PGN and FEN, and PlayOK's"

MESSAGES = {
    # Fields and options.
    "unknown_game": "unknown game {name!r}; the games are {choices:and}",
    "unknown_option": "unknown option {name!r}; the options are {choices:and}",
    "unknown_field": "unknown field {name!r}; the fields are {choices:and}",
    "missing_field": "{field} is required",
    "not_a_choice": "{field} must be one of: {choices:,}",
    "out_of_range": "{field} must be {expected:type} from {least} to {most}",
    "too_small": "{field} must be {expected:type} of {least} or more",
    "too_short": "{field} must have at least {least} characters",
    "too_long": "{field} may have at most {most} characters",
    "wrong_type": "{field} must be {expected:type}",
    "opening_closes_box": "option opening: {opening} would close a box on a board of {rows} by {cols}",
    # Positions.
    "dots_position": "a dots position is EDGES OWNERS TURN, or EDGES alone",
    "morris_position": "a Morris position is NODES TURN HAND1 HAND2 OWED QUIET, or a Sanmill FEN",
    "dots_position_length": "{field} has {found} marks, but {rows} by {cols} boxes need {needed}",
    "morris_position_length": "NODES has {found} marks, but this board has {needed} nodes",
    "position_mark": "each mark of {field} must be one of: {choices: }",
    "position_turn": "TURN must be 1 or 2",
    "position_count": "{field} must be a whole number of at most nine digits",
    "open_box_owned": "box {box} has an owner, but is still open",
    "opening_not_drawn": "the {opening} opening has {edge} drawn, but the position does not",
    "too_many_pieces": "player {player} has {found} pieces, but starts with {most}",
    "too_many_owed": "OWED is {found}, but can be at most {most}",
    "owed_beyond_board": "OWED is {found}, more than the enemy has on the board",
    "both_lost": "both players have lost",
    "fen_malformed": "this is not a whole Sanmill FEN; copy it again, with all its fields",
    "fen_miscounted": "the FEN's counts of pieces or of captures owed disagree with the rest of it",
    "fen_other_rules": "the FEN is of another variant than Nine Men's Morris",
    "fen_has_more": 'something follows the FEN; to give steps too, put it in a tag before them: [FEN "..."]',
    "fen_other_board": "a Sanmill FEN is of the classic board, so set the option board to classic",
    # Steps that can't be read.
    "no_such_step": "this game has no such step",
    "edge_spelling": "an edge is written as its two dots, like a1-b1",
    "dots_apart": "those dots are not neighbours",
    "dot_off_board": "the dots run from a1 to {last}",
    "step_spelling": "a step is written like {node} to place, {node}-{next} to move or x{node} to capture",
    "face_missing": "a node of the cube starts with its face: {choices: }",
    "no_such_node": "this board has no node {node}",
    "unclosed_comment": "the comment is never closed",
    "unclosed_variation": "the variation is never closed",
    "capture_in_brackets": "a capture in brackets may be a step or a variation; write g1xb6, or (3. g1xf6)",
    "tag_spelling": 'a tag is written [Name "value"]',
    "after_result": "nothing may follow the game's result",
    "second_game": "another game begins here; give the text as a record, and pick one",
    "tag_disagrees": "the {tag} tag before step {step}: it describes another game than this one; give the text as a record",
    "json_moves": "this is JSON in a text; give the list itself, or the steps with spaces between",
    "too_many_steps": "too many steps were given; the limit is {most}",
    # Steps that break the rules.
    "not_allowed_now": "the rules don't allow it now",
    "edge_drawn": "that edge is already drawn",
    "must_capture": "player {player} must capture first, with x and a node",
    "none_to_place": "player {player} has no piece left to place, and must move one",
    "must_place": "player {player} must place every piece before moving one",
    "no_piece": "player {player} has no piece on {node}",
    "node_taken": "{node} is taken",
    "no_line": "no line leads from {origin} straight to {node}, and flying takes fewer than {pieces} pieces",
    "no_capture_owed": "no capture is owed",
    "in_a_mill": "{node} is in a mill, and player {player} has a piece outside every mill",
    "game_over": "the game is over",
    "began_over": "the game is already over in its starting position",
    "after_end": "the game is already over: step {last_step} ended it",
    "after_repetition": "the game is already over: step {last_step} drew by repetition",
    "after_no_progress": "the game is already over: step {last_step} drew it, as the last of 100 without a capture",
    "resigned_too_late": "the game is over, so nobody can resign it",
    # Records.
    "not_text": f"this file is not text, so it is no game record. {_WHAT_WE_READ}",
    "damaged_text": "the file is damaged, or is not text: it begins as {encoding} but does not go on so",
    "json_record": f"this is JSON, and not a game record. {_WHAT_WE_READ}",
    "unknown_format": f"this begins with {{text!r}}, and is not a record that we read. {_WHAT_WE_READ}",
    "no_game": "there is no game in this text: it is empty, or has only comments",
    "several_games": "this has {count} games; pick one by its number, from 1 to {count}",
    "no_such_number": "there is no game number {number}: this has {count}",
    "game_lacks_tags": "game {number} has no tags, and an earlier one has, which may be meant for it too; give it its own",
    "game_not_named": "the record has no Game tag, and no game was named beside it",
    "other_game": "the {tag} tag says {text!r}, which is not a game that we know and play",
    "custom_rules": "the Variant tag says that the rules are custom ones, which the record does not give",
    "start_missing": "the SetUp tag says that the game has a start of its own, but there is no FEN tag",
    "tags_disagree": "the record has {tag} tags that disagree",
    "later_format": "the record has format {format!r}; only 1 and 2 are known, so upgrade kmcore",
    "format_lacks_tag": "the record has format '2', but lacks the tag that needs it",
    "null_option": "the record can't be used: an option's tag says \"null\"",
    "unknown_tag": "unknown tag {name!r}; the tags that describe a game are {choices:and}",
}

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "base64": "text in base 64",
    "array": "a list",
    "object": "an object",
}


class _Words(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "type":
            return " or ".join(_TYPES[name] for name in value)
        if format_spec == "and":
            *others, last = value or ["none"]
            return f"{', '.join(others)} and {last}" if others else last
        if isinstance(value, list):
            return (", " if format_spec == "," else " ").join(map(str, value))
        return str(value)


def message_for(cause: str, values: dict[str, Any]) -> str:
    return _Words().format(MESSAGES[cause], **values)


def plain_template(cause: str) -> str:
    """Its message, with only a name in each pair of braces."""
    parts = Formatter().parse(MESSAGES[cause])
    return "".join(text + (f"{{{name}}}" if name else "") for text, name, _, _ in parts)
