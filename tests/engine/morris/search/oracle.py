"""Plain exhaustive searches through the public interface, to confirm the engine's answers."""


def value_of_move(game, move, turns, leaf):
    """The mover's minimax value of `leaf(game, player)` when `turns` turns have been finished."""
    player = game.turn

    def search(turns_left, alpha, beta, moves=None):
        mover = game.turn
        if mover is None or not turns_left:
            return leaf(game, player)
        for step in moves or game.legal_moves:
            game.push(step)
            value = search(turns_left - (game.turn != mover), alpha, beta)
            game.pop()
            alpha, beta = (
                (max(alpha, value), beta) if mover == player else (alpha, min(beta, value))
            )
            if alpha >= beta:
                break
        return alpha if mover == player else beta

    return search(turns, *leaf.bounds, [move])


def outcome(game, player):
    winner = game.result and game.result.winner
    return 0 if not winner else 1 if winner == player else -1


def material(game, player):
    board = game._board
    totals = [hand + placed for hand, placed in zip(board.in_hand, board.on_board, strict=True)]
    return 100 * outcome(game, player) or totals[player - 1] - totals[2 - player]


outcome.bounds = (-1, 1)
material.bounds = (-100, 100)


def best_moves(game, turns, leaf):
    """The best value, and every move that attains it."""
    values = {move: value_of_move(game, move, turns, leaf) for move in game.legal_moves}
    best = max(values.values())
    return best, {move for move, value in values.items() if value == best}


def wins_within(game, player, steps, attacks=lambda game: game.legal_moves):
    """Every defence is tried. Narrowing the winner's `attacks` can only lose wins, not add any."""
    if game.result or not steps:
        return outcome(game, player) == 1

    def wins_after(move):
        game.push(move)
        won = wins_within(game, player, steps - 1, attacks)
        game.pop()
        return won

    if game.turn == player:
        return any(map(wins_after, attacks(game)))
    return all(map(wins_after, game.legal_moves))
