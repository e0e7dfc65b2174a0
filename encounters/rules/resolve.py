"""What one encounter, decree or retirement does to the board.

Each stake is judged alone, from its own holding and the game's result. So one territory's history
never depends on another's, and a correction need replay only the territories that it names.
"""

from encounters.rules.values import (
    Act,
    Board,
    Cause,
    Change,
    Decree,
    Effects,
    Encounter,
    Holding,
    HouseRules,
    Lapse,
    Retirement,
)


def resolve_encounter(board: Board, game: Encounter, rules: HouseRules) -> Effects:
    """Plays a game on the board, and returns what it did."""
    effects = Effects([], [])
    outcome = game.outcome
    for letter, side, opponent in game.sides():
        if side.stake is None:
            continue
        holding = board.holdings.get(side.stake)
        if holding and side.upheld and holding.holder != side.master:
            holder = None if side.prize else side.master
            holding = _set(board, effects, side.stake, Holding(holder, holding.salted), Cause.UPHELD)

        # A prize that the organiser upheld is played for whatever the rules have become.
        is_prize = holding and holding.holder is None and (rules.allows_prizes or side.upheld)
        if not holding or (holding.holder != side.master and not is_prize):
            effects.lapses.append(Lapse(side.stake, letter, board.holder(side.stake)))
        elif outcome == "draw":
            if rules.draws_salt and not is_prize:
                _set(board, effects, side.stake, Holding(side.master, salted=True), Cause.SALTED)
        elif outcome == letter:
            cause = Cause.CLAIMED if is_prize else Cause.UNSALTED
            _set(board, effects, side.stake, Holding(side.master, salted=False), cause)
        elif opponent.declined:
            continue
        elif side.last_stand and not is_prize:
            _set(board, effects, side.stake, Holding(side.master, salted=True), Cause.SALTED)
        else:
            cause = Cause.CLAIMED if is_prize else Cause.CAPTURED
            _set(board, effects, side.stake, Holding(opponent.master, holding.salted), cause)
    return effects


def resolve_decree(board: Board, decree: Decree) -> Effects:
    """Plays a decree on the board, whoever holds its territory. Only `open` affects one that is not open yet."""
    effects = Effects([], [])
    holding = board.holdings.get(decree.territory)
    if decree.act == Act.OPEN:
        holding = Holding(decree.master, decree.salted)
    elif holding is None:
        return effects
    elif decree.act in (Act.GRANT, Act.RELEASE):
        holding = Holding(decree.master if decree.act == Act.GRANT else None, holding.salted)
    else:
        holding = Holding(holding.holder, salted=decree.act == Act.SALT)
    _set(board, effects, decree.territory, holding, Cause.DECREE)
    return effects


def resolve_retirement(board: Board, retirement: Retirement) -> Effects:
    """Passes on whatever the Master holds on this board, with its salt, and nobody else's land."""
    effects = Effects([], [])
    if not retirement.keeps_land:
        for territory in board.land_of(retirement.master):
            holding = Holding(retirement.heir, board.holdings[territory].salted)
            _set(board, effects, territory, holding, Cause.RETIRED)
    return effects


def _set(board: Board, effects: Effects, territory: int, holding: Holding, cause: Cause) -> Holding:
    """Puts a holding on the board, and notes it among the effects if that changes anything."""
    before = board.holdings.get(territory)
    if holding != before:
        effects.changes.append(Change(territory, cause, before, holding))
        board.put(territory, holding)
    return holding
