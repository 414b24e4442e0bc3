# The wrong engines for Power Checkers in a grid, by edition and id.
# `Mutant`, in mutants/catalogue.py, explains the keys. An id is permanent.

power-up:
  power-up-three-wins:
    rule: object.line
    text: Three make a line.
    settings: {lines.length: 3}
  power-up-discs-run-out:
    rule: setup.discs
    text: Refuses a plain disc after a player's 21st move.
    when: dropped
    does: counts_plain_discs
  power-up-rows-wrap:
    rule: win.unbroken
    text: Follows a row off the right side and on at the left of the next.
    when: no_win turn_passed
    does: {joins_tracks: [horizontal]}
  power-up-two-bombs:
    rule: setup.powers
    text: Gives two Bombs each.
    settings: {supply.bomb: 2}
  power-up-never-spent:
    rule: power.once
    text: Does not take a Power Checker from the supply.
    when: accepted power_checker
    does: {keeps: [supply]}
  power-up-played-twice:
    rule: power.once
    text: Accepts a Power Checker that is spent.
    when: no_such_checker
    does: ignores
  power-up-popped-comes-back:
    rule: power.stays-out
    text: Gives a spent Anvil back when an Anvil takes out its owner's discs.
    when: removed_opposing
    does: gives_power_back
  power-up-marked-disc-makes-no-line:
    rule: power.counts
    text: Looks for no line when a Power Checker is dropped.
    when: power_checker line
    does: overlooks
  power-up-pop-skipped:
    rule: power.must-use
    text: Accepts a drop in place of the Bomb's pop.
    when: power_pending
    does: forgets_power
  power-up-anvil-spares-own:
    rule: power.anvil
    text: The Anvil takes out only opposing discs.
    when: removed_own
    does: spares_own_discs
  power-up-anvil-hangs:
    rule: power.anvil
    text: The Anvil empties its column, but stays where it landed.
    when: sank turn_passed
    does: stays_where_it_landed
  power-up-anvil-needs-a-disc:
    rule: anvil.empty-column
    text: Refuses an Anvil in an empty column.
    when: nothing_removed
    does: {refuses: no_target}
  power-up-anvil-always-enters:
    rule: anvil.full-column
    text: Lets an Anvil into a full column, whatever the option says.
    settings: {powers.anvil.enters_full: true}
  power-up-anvil-never-enters:
    rule: anvil.full-column
    text: Keeps an Anvil out of a full column, whatever the option says.
    settings: {powers.anvil.enters_full: false}
  power-up-anvil-wins-in-passing:
    rule: anvil.passing
    text: Looks for a line before the Anvil sinks.
    when: sank_past_line
    does: wins
  power-up-x2-drops-once:
    rule: power.x2
    text: Passes the turn after an x2.
    when: power:x2 second_owed
    does: {sets: {owed: null}, passes_turn: null}
  power-up-x2-drops-thrice:
    rule: power.x2
    text: Keeps the turn after an x2's second disc.
    when: power:x2 second_disc turn_passed
    does: keeps_turn
  power-up-wall-drops-once:
    rule: power.wall
    text: Passes the turn after a Wall.
    when: power:wall second_owed
    does: {sets: {owed: null}, passes_turn: null}
  power-up-powers-chain:
    rule: power.plain-second
    text: Accepts a Power Checker as the second disc.
    when: drop_owed
    does: forgets_power
  power-up-wall-is-an-x2:
    rule: wall.no-win
    text: Lets the disc after a Wall win.
    settings: {powers.wall.second_wins: true}
  power-up-wall-always-wins:
    rule: wall.own-line
    text: Lets a Wall make a line, whatever the option says.
    settings: {powers.wall.wins: true}
  power-up-wall-never-wins:
    rule: wall.own-line
    text: Refuses a Wall that makes a line, whatever the option says.
    settings: {powers.wall.wins: false}
  power-up-wall-gets-stuck:
    rule: wall.every-drop-wins
    text: Waits for a second disc that no column may take.
    when: every_drop_wins
    does: waits_for_power
  power-up-waits-on-a-full-grid:
    rule: power.no-room
    text: Waits for a second disc when the grid is full.
    when: no_room_for_second
    does: waits_for_power
  power-up-bomb-pops-own:
    rule: power.bomb
    text: Lets a Bomb pop a disc of either colour.
    when: bad_choice
    does: pops_any_disc
  power-up-bomb-leaves-a-hole:
    rule: bomb.column-falls
    text: The discs above a popped one stay where they are.
    when: column_fell
    does: leaves_a_hole
  power-up-bomb-reaches-all:
    rule: bomb.reach
    text: Pops any opposing disc, whatever the option says.
    settings: {powers.bomb.reach: anywhere}
  power-up-bomb-reaches-bottom:
    rule: bomb.reach
    text: Pops only from the bottom row, whatever the option says.
    settings: {powers.bomb.reach: bottom_row}
  power-up-bomb-needs-no-target:
    rule: bomb.no-target
    text: Accepts a Bomb with nothing to pop, whatever the option says.
    settings: {powers.bomb.needs_target: false}
  power-up-idle-bomb-waits:
    rule: bomb.no-target
    text: Waits for a pop when there is nothing to pop.
    when: fizzled turn_passed
    does: waits_for_power
  power-up-pop-always-first:
    rule: bomb.own-line
    text: Judges a Bomb's line after its pop, whatever the option says.
    settings: {lines.judged: after_power}
  power-up-no-look-after-the-fall:
    rule: bomb.fall-wins
    text: Looks for no line after a pop.
    when: popped_opposing line
    does: overlooks
  power-up-only-the-movers-line:
    rule: bomb.opponent-line
    text: Misses a line that the fall gives to the opponent.
    when: opponent_line
    does: overlooks
  power-up-both-lines-drawn:
    rule: bomb.both-lines
    text: Draws when both have a line, whatever the option says.
    settings: {lines.both: draw}
  power-up-bomb-fills-and-draws:
    rule: bomb.last-space
    text: Calls a draw when the Bomb takes the last space.
    when: full choice_owed
    does: {ends_as: draw}
  power-up-choice-wraps:
    rule: power.bomb
    text: Takes a space off the grid for the one at the other side.
    when: bad_space
    does: wraps_space
  power-up-last-power-draws-nothing:
    rule: draw.full-grid
    text: A grid that a Power Checker fills is not drawn.
    when: power_checker full drawn
    does: plays_on
  power-up-no-rows: {like: no-rows}
  power-up-no-columns: {like: no-columns}
  power-up-no-rising: {like: no-rising}
  power-up-no-falling: {like: classic-match-no-falling}
  power-up-exact-length: {like: exact-length}
  power-up-two-lines-cancel: {like: two-lines-cancel}
  power-up-full-before-line: {like: classic-match-full-before-line}
  power-up-plays-on: {like: classic-match-plays-on}
  power-up-early-draw: {like: early-draw}
  power-up-red-always-starts: {like: red-always-starts}
  power-up-out-of-turn: {like: out-of-turn}
  power-up-marks-too-few: {like: marks-too-few}
  power-up-last-column-shut: {like: last-column-shut}
  power-up-top-disc-replaced: {like: top-disc-replaced}
  power-up-column-clamped: {like: column-clamped}
  power-up-five-rows: {like: pop-10-five-rows}
  power-up-foreign-move-accepted: {like: foreign-move-accepted}
