"""Morris behind the Game interface."""

from functools import cache
from typing import Self

from kmcore.budget import Budget
from kmcore.game import Game
from kmcore.morris.explain.effects import effects_of_steps
from kmcore.morris.explain.events import events_of
from kmcore.morris.explain.hints import list_threats, reason_for
from kmcore.morris.explain.illegal import why_illegal
from kmcore.morris.levels import easy_step, medium_step
from kmcore.morris.notation import MorrisNotation, notation_for, read_position, write_position
from kmcore.morris.perfect_play.lines import Line, compare, searched_line
from kmcore.morris.perfect_play.ranking import Ranking, rank
from kmcore.morris.rules.board import Board
from kmcore.morris.rules.tables import Rules
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.search.engine import analyse
from kmcore.morris.tablebase.reader import Tablebase
from kmcore.morris.values import BoardName, MorrisHint, MorrisLayout, MorrisOptions, MorrisState
from kmcore.options import read_options
from kmcore.review import Scale, Scored
from kmcore.values import Choice, Level, Outcome, RankedMove, Result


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

    _scale = Scale(decisive=200, mistake=100)
    _board: Board
    _notation: MorrisNotation
    _tablebase: Tablebase | None = None

    def __init__(
        self,
        *,
        board: BoardName = "cube",
        protect_mills: bool | None = None,
        position: str | None = None,
    ) -> None:
        given = read_options(MorrisOptions, {"board": board, "protect_mills": protect_mills})
        protected = given.board == "classic" if protect_mills is None else protect_mills
        self._topology = topology = TOPOLOGIES[given.board]
        self._notation = notation_for(given.board)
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
            events=events_of(topology, board, self._steps[-1]) if self._steps else [],
            pieces=board.owners(topology.names),
            in_hand=board.in_hand,
            on_board=board.on_board,
            captures_owed=board.owed,
            phase=board.phases,
        )

    def layout(self) -> MorrisLayout:
        return self._topology.layout()

    def _search(self, budget: Budget) -> Choice:
        (best,), depth = self._rank(budget, 1)
        pv = self._notation.write(best.steps)
        return Choice(
            move=pv[0],
            score=best.score,
            win_in=best.win_in,
            proven=best.proven,
            outcome=best.outcome,
            pv=pv,
            depth=depth,
            nodes=budget.nodes,
            time_ms=budget.elapsed_ms,
        )

    def _hint(self, budget: Budget, top: int) -> MorrisHint:
        effects = effects_of_steps(self._board)
        threats = list_threats(self._topology, self._board)
        moves = [
            RankedMove(
                move=self._name(line.steps[0]),
                score=line.score,
                proven=line.proven,
                outcome=line.outcome,
                pv=self._notation.write(line.steps),
                reason=reason_for(line.steps[0], effects[line.steps[0]]),
            )
            for line in self._rank(budget, top).lines
        ]
        return MorrisHint(moves, threats)

    def _compare(self, budget: Budget, step: int) -> tuple[Scored, Scored]:
        if self._tablebase and self._tablebase._covers(self):
            with self._tablebase._probing() as prober:
                if lines := compare(prober, self._board, budget, step):
                    return lines
        (best,), played, _ = analyse(self._options.board, self._board, budget, played=step)
        assert played
        return searched_line(best), searched_line(played)

    def _rank(self, budget: Budget, top: int) -> Ranking:
        if self._tablebase and self._tablebase._covers(self):
            with self._tablebase._probing() as prober:
                if ranking := rank(prober, self._board, budget, top):
                    return ranking
        analysis = analyse(self._options.board, self._board, budget, top)
        return Ranking([searched_line(found) for found in analysis.best], analysis.turns)

    def _consulting(self, tablebase: Tablebase | None) -> Self:
        if not isinstance(tablebase, Tablebase | None):
            raise TypeError("tablebase must be a kmcore.Tablebase(folder), or None")
        if tablebase is None or not tablebase._covers(self):
            return self
        twin = self.copy()  # probes make and unmake steps, which other threads must not see
        twin._tablebase = tablebase
        return twin

    def _outcome_of(self, line: Scored) -> Outcome | None:
        assert isinstance(line, Line)
        return line.outcome

    def _keeps_value(self, played: Scored) -> bool:
        return isinstance(played, Line) and played.keeps_value

    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        choose = easy_step if level == "easy" else medium_step
        return choose(self._board, budget.rng)

    def _why_illegal(self, step: int) -> str:
        return why_illegal(self._topology, self._board, step)
