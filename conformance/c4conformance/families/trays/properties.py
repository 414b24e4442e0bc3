"""These properties hold of any game on trays."""

from c4conformance.properties.observed import LETTERS, LastStep, PropertyList, ending, stacks
from c4reference.actions import Choose, Launch, Settle

PROPERTIES = PropertyList()


@PROPERTIES.add("one-checker", Launch, Settle)
def _one_checker(step: LastStep) -> bool:
    """A landing adds its own checker, in its own space."""
    action, expected, after = step.action, dict(step.before.stacks), step.after.stacks
    if isinstance(action, Launch | Settle) and action.tray and action.space:
        own = (action.tray, *action.space)
        expected[own] = expected.get(own, "") + LETTERS[action.player]
    return all(sorted(after[space]) == sorted(expected.get(space, "")) for space in after)


@PROPERTIES.add("clearing-makes-no-line", Choose)
def _clearing_makes_no_line(step: LastStep) -> bool:
    """Emptying spaces makes no line."""
    return step.after.lines.keys() <= step.before.lines.keys()


@PROPERTIES.add("control-follows-stacks")
def _control_follows_stacks(step: LastStep) -> bool:
    """The control that is reported follows from the stacks."""
    shown = step.after.get("control")
    return shown is None or stacks({"trays": shown}) == step.after.owners


@PROPERTIES.add("draw-is-exhausted")
def _draw_is_exhausted(step: LastStep) -> bool:
    """A draw comes when play has run out, and no sooner."""
    supplies = step.after.get("supply", {}).values()
    return ending(step.after) != "draw" or not any(any(left.values()) for left in supplies)
