"""What each part of the protocol means. Its forms and examples come from the code."""

FIELDS = {
    "board": "The discs in the grid.",
    "trays": "The checkers in the spaces: for each tray its rows, the back one first, and for each "
    'row its spaces from the left. A space has a letter for each checker, as in `""` or `"RYR"`.',
    "round_result": "How the current round ended, until `next_round`; set for the last round too.",
    "result": "How the whole game or match ended; `null` while it goes on.",
    "pending": "The kind of checker, such as `remove_row`, whose power waits for `choose`.",
    "score": 'Points so far, as in `{"red":0,"yellow":2}`. They are added as a round ends.',
    "round": "The number of the current round. It goes up at `next_round`, and not before.",
    "release": "The bar under the grid. `new` locks it.",
    "control": "Who owns each space, the back row first. `.` is nobody.",
    "supply": "What each player can still launch. Every kind of the edition is listed, at 0 too: "
    '`{"red":{"normal":21},"yellow":{"normal":0}}`.',
    "loose": "The checkers that lie on a tray but in no space, in any order: "
    '`[{"tray":"top","player":"red","checker":"normal"}]`.',
    "removed": "How many checkers of that colour the powers have taken in this round.",
    "turn": "Who moves, launches or chooses next.",
    "launcher": "The teammate, from 0, who launches next for that colour. A lone player is 0.",
    "legal": "The columns that would accept a drop now, in any order.",
    "winning_spaces": "At least a line's worth of adjoining spaces from one winning run, or more, "
    "up to all the spaces of all the winner's runs. Any order, but no space twice.",
}

_MOVE = ("game_over", "not_your_turn")
REFUSALS = {
    "drop": (
        *(*_MOVE, "round_over", "bad_column", "column_full", "unsupported_space", "space_taken"),
        *("release_open", "no_such_checker"),
    ),
    "pop": (*_MOVE, "bad_column", "not_your_disc"),
    "place": (*_MOVE, "bad_space", "space_taken", "bad_flip"),
    "claim_draw": (*_MOVE, "no_draw_to_claim"),
    "undo": ("nothing_to_undo",),
    "open_release": ("game_in_progress",),
    "lock_release": (),
    "launch": (
        *(*_MOVE, "round_over", "wrong_teammate", "power_pending", "no_such_checker", "bad_space"),
    ),
    "choose": (*_MOVE, "round_over", "no_power_pending", "bad_choice", "bad_space"),
    "settle": ("game_over", "round_over", "power_pending", "no_loose_checker", "bad_space"),
    "call": ("game_over", "round_over", "no_line", "no_such_checker", "bad_space"),
    "next_round": ("game_over", "round_not_over"),
}
"""The codes that can refuse each action, in some edition."""
