"""Morris behind the Game interface."""

from functools import cache
from typing import ClassVar, Self

from kmcore.answers import choice_of, ranked_moves
from kmcore.budget import Budget
from kmcore.calibration.ladder import Skill
from kmcore.drawing.picture import Picture
from kmcore.errors import IllegalMoveError
from kmcore.game import Game
from kmcore.line import Line
from kmcore.morris.explain.events import events_of
from kmcore.morris.explain.hints import REASONS, list_threats, reason_for
from kmcore.morris.explain.illegal import why_illegal
from kmcore.morris.levels import easy_step, medium_step, to_convert
from kmcore.morris.notation import MorrisNotation, notation_for, read_position, write_position
from kmcore.morris.perfect_play.lines import TABLE_WIN, WIN_SCORE, compare, searched_lines
from kmcore.morris.perfect_play.ranking import rank
from kmcore.morris.picture import picture_of
from kmcore.morris.rules.board import Board
from kmcore.morris.rules.tables import Rules
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.search.engine import analyse
from kmcore.morris.tablebase.reader import Tablebase
from kmcore.morris.values import BoardName, MorrisHint, MorrisLayout, MorrisOptions, MorrisState
from kmcore.options import read_options
from kmcore.values import Choice, Event, Level, Result


@cache
def _rules_for(board: BoardName, protect_mills: bool) -> Rules:
    return Rules(TOPOLOGIES[board], protect_mills)


class Morris(Game[MorrisOptions]):
    """A game of Morris. Mills are protected by default on the classic board, not on the cube."""

    name = "morris"
    title = "Morris: Moara 3D and Nine Men's Morris"
    options_type = MorrisOptions
    state_type = MorrisState
    layout_type = MorrisLayout
    hint_type = MorrisHint
    hint_reasons = REASONS
    result_reasons: ClassVar = {
        "ko": "A player filled a face of the cube.",
        "too_few_pieces": "A player has too few pieces left.",
        "blocked": "A player has no step.",
        "repetition": "A position came for the third time.",
        "no_progress": "There were 100 slides or flights without a capture.",
    }

    _score_noise = 25
    _board: Board
    _notation: MorrisNotation
    _tablebase: Tablebase | None = None

    def __init__(
        self,
        board: BoardName = "cube",
        protect_mills: bool | None = None,
        position: str | None = None,
    ) -> None:
        given = read_options(MorrisOptions, {"board": board, "protect_mills": protect_mills})
        protected = given.board == "classic" if protect_mills is None else protect_mills
        self._topology = topology = TOPOLOGIES[given.board]
        self._notation = notation_for(given.board)
        self._calibrated_as = given.board
        rules = _rules_for(given.board, protected)
        if position is None:
            self._board = Board(rules, "." * len(topology.names), 1, [topology.pieces] * 2, 0, 0)
        else:
            self._board = read_position(rules, position)
        super().__init__(MorrisOptions(given.board, protected), from_position=position is not None)

    @property
    def position(self) -> str:
        return write_position(self._board)

    @property
    def result(self) -> Result | None:
        ending = self._board.ending
        return Result(self._board.winner, ending) if ending else None

    def state(self) -> MorrisState:
        board, topology = self._board, self._topology
        return MorrisState(
            **self._common_state(),
            events=self._events(),
            pieces=board.owners(topology.names),
            in_hand=board.in_hand,
            on_board=board.on_board,
            captures_owed=board.owed,
            phase=board.phases,
        )

    def layout(self) -> MorrisLayout:
        return self._topology.layout()

    def _events(self) -> list[Event]:
        return events_of(self._topology, self._board, self._steps[-1]) if self._steps else []

    @property
    def _stage(self) -> str:
        phases, in_hand = self._board.phases, sum(self._board.in_hand)
        if in_hand:
            return "opening" if in_hand > self._topology.pieces else "placing"
        return "flying" if "fly" in phases else "sliding"

    def _search(self, budget: Budget) -> Choice:
        return choice_of(self, self._best_lines(budget, 1)[0], budget)

    def _adapted(self, skill: Skill) -> Skill:
        return to_convert(skill, self._board)

    def _play_with(self, skill: Skill, budget: Budget) -> Line:
        noise, greed = round(skill.noise), round(skill.greed)
        analysis = analyse(self._options.board, self._board, budget, noise=noise, greed=greed)
        return searched_lines(analysis)[0]

    def _hint(self, budget: Budget, top: int) -> MorrisHint:
        threats = list_threats(self._topology, self._board)
        return MorrisHint(ranked_moves(self, self._best_lines(budget, top)), threats)

    def _best_lines(self, budget: Budget, top: int) -> list[Line]:
        if self._tablebase and self._tablebase._covers(self):
            with self._tablebase._probing() as prober:
                if lines := rank(prober, self._board, budget, top):
                    return lines
        return searched_lines(analyse(self._options.board, self._board, budget, top))

    def _best_line(self, budget: Budget, avoid: int | None) -> Line:
        return searched_lines(analyse(self._options.board, self._board, budget, excluded=avoid))[0]

    def _look_up(self, budget: Budget, step: int) -> tuple[Line, Line, bool] | None:
        if not (self._tablebase and self._tablebase._covers(self)):
            return None
        with self._tablebase._probing() as prober:
            return compare(prober, self._board, budget, step)

    def _reason(self, line: Line, best: Line) -> str:
        return reason_for(self._board, line.steps[0])

    def _picture(self) -> Picture:
        return picture_of(self.state())

    def _winning_score(self) -> int:
        return WIN_SCORE

    def _backed_up(self, score: int) -> int:
        """A forced end is one step further off."""
        return score - (score > TABLE_WIN) + (score < -TABLE_WIN)

    def _consulting(self, tablebase: Tablebase | None) -> Self:
        if not isinstance(tablebase, Tablebase | None):
            raise TypeError("tablebase must be a kmcore.Tablebase(folder), or None")
        if tablebase is None or not tablebase._covers(self):
            return self
        twin = self.copy()  # probes make and unmake steps, which other threads must not see
        twin._tablebase = tablebase
        return twin

    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        choose = easy_step if level == "easy" else medium_step
        return choose(self._board, budget.rng)

    def _why_illegal(self, step: int) -> IllegalMoveError:
        return why_illegal(self._topology, self._board, step)
