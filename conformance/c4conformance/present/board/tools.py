"""List what a player can do on the board page: what a tap on the board means, and the buttons.

Each is an action in the usual notation, with placeholders for the page: {player}, {tray}, {column}
and {space}. Nothing here asks whether a move is legal, since an illegal one may be tried too.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from c4conformance.present.drawing.board import GRID, spot_of
from c4reference.actions import AXES, PLAIN_CHECKER, Drop
from c4reference.legal import error_codes
from c4reference.mechanics.choose import waiting_power
from c4reference.model import State
from c4reference.notation import column_name


class Button(Struct, frozen=True):
    """A Button makes a move that needs no tap on the board."""

    label: str
    action: str


class Tool(Struct, frozen=True):
    """A Tool is one meaning of a tap on the board."""

    label: str
    action: str
    takes: Literal["column", "space"]
    buttons: tuple[Button, ...] = ()
    """These are the moves of the same kind that are off the board, such as a miss."""
    tray: str | None = None
    """This is the only tray that it works on, if there is one."""
    kind: str | None = None
    """This is the kind of checker that it plays, if the page should show how many are left."""


def tools_for(state: State) -> list[Tool]:
    """List the tools of a position. The first is the one that the next move most likely needs."""
    tools = [*_choice_tools(state), *_grid_tools(state), *_tray_tools(state)]
    can_drop = any(not error_codes(state, drop) for drop in Drop.candidates(state))
    if not can_drop and not state.pending and not state.round_result:
        tools.sort(key=lambda tool: tool.label != "Pop")
    return tools


def buttons_for(state: State) -> list[Button]:
    """List the buttons that belong to no tool."""
    types = state.game.action_types
    labels = {"swap": "Swap", "claim_draw": "Claim a draw"}
    buttons = [Button(labels[name], f"{{player}} {name}") for name in labels if name in types]
    if "call" in types:
        buttons += (Button("Red calls", "red call"), Button("Yellow calls", "yellow call"))
    if "next_round" in types and state.round_result:
        label = "Next game" if state.game.settings.rounds.best_of else "Next round"
        buttons.insert(0, Button(label, "next_round"))
    return buttons


def _choice_tools(state: State) -> Iterator[Tool]:
    """Yield the tool for the choice that a Power Checker is waiting for, if there is one."""
    power, game = waiting_power(state), state.game
    if not (state.pending and power and power.needs_choice):
        return
    surface, _, _ = spot_of(game, state.pending.index)
    tray = None if surface == GRID else surface
    buttons = []
    if power.clears == "axis":
        for axis in AXES:
            buttons.append(Button(axis.replace("_", " ").capitalize(), f"{{player}} choose {axis}"))
    label = f"Choose for the {game.edition.kind_name(state.pending.checker)}"
    yield Tool(label, "{player} choose {space}", "space", tuple(buttons), tray)


def _grid_tools(state: State) -> Iterator[Tool]:
    game, types = state.game, state.game.action_types
    if "drop" in types:
        yield Tool("Drop", "{player} {column}", "column")
    if "pop" in types:
        yield Tool("Pop", "{player} pop {column}", "column")
    if "drop_power" in types:
        for kind in game.settings.powers:
            name = game.edition.kind_name(kind)
            yield Tool(name, f"{{player}} power {kind} {{column}}", "column", kind=kind)
    if "place" in types:
        place, flips = "{player} place {space}", game.settings.moves.flips
        yield Tool("Place", place, "space")
        if flips == "played":
            yield Tool("Place and flip", f"{place} flip {{column}}", "space")
        if flips == "any":
            for column in map(column_name, range(game.layout.columns)):
                yield Tool(f"Place, and flip {column}", f"{place} flip {column}", "space")


def _tray_tools(state: State) -> Iterator[Tool]:
    game = state.game
    if "launch" not in game.action_types:
        return
    for kind in game.kinds:
        label = "Checker" if kind == PLAIN_CHECKER else game.edition.kind_name(kind)
        yield _launch_tool(state, label, f"{{player}} {kind}", kind)
    if "call" in game.action_types:
        yield _launch_tool(state, "Call, with a checker in the air", "{player} call")
    if "settle" not in game.action_types:
        return
    for loose in dict.fromkeys(state.loose):
        name: str = loose.player
        if loose.checker != PLAIN_CHECKER:
            name += f"'s {game.edition.kind_name(loose.checker)}"
        action = f"{loose.player} settle {loose.checker} {loose.tray}:{{space}}"
        yield Tool(f"Settle {name} on {loose.tray}", action, "space", tray=loose.tray)


def _launch_tool(state: State, label: str, action_prefix: str, kind: str | None = None) -> Tool:
    """Make the tool for a checker that may land in a space, lie loose or miss."""
    buttons = [Button("Miss", f"{action_prefix} miss")]
    for tray in state.game.layout.surfaces:
        buttons.append(Button(f"Loose on {tray}", f"{action_prefix} {tray}:loose"))
    return Tool(label, f"{action_prefix} {{tray}}:{{space}}", "space", tuple(buttons), kind=kind)
