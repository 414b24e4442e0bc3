"""These properties hold of a game in which Power Checkers are dropped."""

from c4conformance.properties.observed import LETTERS, LastStep, PropertyList, View, ending
from c4reference.actions import Choose, Drop, DropPower

PROPERTIES = PropertyList()


def _columns(state: View) -> dict[int, str]:
    """Return the discs of each column, from the bottom up."""
    columns = zip(*reversed(state["board"]), strict=True)
    return {number: "".join(column).rstrip(".") for number, column in enumerate(columns)}


@PROPERTIES.add("sinks-alone", DropPower, decisive=True)
def _sinks_alone(step: LastStep) -> bool:
    """A checker that sinks is left alone in its column."""
    action, powers = step.action, step.settings.powers
    if not isinstance(action, DropPower) or action.checker not in powers:
        return True
    before, after = _columns(step.before), _columns(step.after)
    before.pop(action.column, None)
    is_alone = action.column not in after or len(after.pop(action.column)) == 1
    return not powers[action.checker].sinks or (is_alone and before == after)


@PROPERTIES.add("pops-one-disc", Choose, decisive=True)
def _pops_one_disc(step: LastStep) -> bool:
    """A power's pop takes out one opposing disc."""
    for player, letter in LETTERS.items():
        is_opponent = step.action is not None and player != step.action.player
        if step.before.count(letter) - step.after.count(letter) != int(is_opponent):
            return False
    return True


@PROPERTIES.add("pop-closes-the-gap", Choose, decisive=True)
def _pop_closes_the_gap(step: LastStep) -> bool:
    """The discs above the one that a power pops move down, and no others move."""
    if not isinstance(step.action, Choose) or not step.action.space:
        return True
    (chosen, row), expected = step.action.space, _columns(step.before)
    if chosen in expected:
        expected[chosen] = expected[chosen][:row] + expected[chosen][row + 1 :]
    return _columns(step.after) == expected


@PROPERTIES.add("powers-are-spent", Drop, DropPower, Choose)
def _powers_are_spent(step: LastStep) -> bool:
    """A move takes from the supply the Power Checker that it drops, and no other."""
    if "supply" not in step.after:
        return True
    spent = []
    for player in LETTERS:
        for kind, had in step.before["supply"][player].items():
            has = step.after["supply"][player].get(kind, 0)
            if has != had:
                spent.append((kind, had - has))
    return spent == ([(step.action.checker, 1)] if isinstance(step.action, DropPower) else [])


@PROPERTIES.add("barred-disc-never-wins", Drop)
def _barred_disc_never_wins(step: LastStep) -> bool:
    """A second disc that may not win never does."""
    winner, previous = LETTERS.get(ending(step.after)), next(step.earlier(), None)
    if winner is None or previous is None or not isinstance(previous.action, DropPower):
        return True
    power = step.settings.powers.get(previous.action.checker)
    if power is None or power.second_wins:
        return True
    # Where the second disc was lost, this one is the opponent's.
    return not _columns(step.before).get(previous.action.column, "").endswith(winner)
