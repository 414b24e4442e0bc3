# The wrong engines for games that are won by keeping discs, by edition and id.
# `Mutant`, in mutants/catalogue.py, explains the keys. An id is permanent.

pop-10:
  pop-10-five-rows:
    rule: setup.grid
    text: Has five rows.
    settings: {board.rows: 5}
  pop-10-kept-disc-dropped:
    rule: setup.discs
    text: Accepts a drop from a player who has no disc to put back.
    when: no_such_checker
    does: drops_a_kept_disc
  pop-10-pops-while-filling:
    rule: fill.by-turns
    text: Allows a pop before the grid is full.
    when: still_filling
    does: ignores
  pop-10-fills-anywhere:
    rule: fill.rows
    text: Fills any column, whatever the option says.
    settings: {keeping.fill: any_column}
  pop-10-fills-with-own:
    rule: fill.colour
    text: Fills with the mover's discs, whatever the option says.
    settings: {keeping.fill_with: own}
  pop-10-full-grid-drawn:
    rule: pop.first
    text: Calls a draw when the grid has been filled.
    when: filled
    does: {ends_as: draw}
  pop-10-last-filler-pops:
    rule: pop.first
    text: Lets whoever dropped the last disc pop first.
    when: filled
    does: keeps_turn
  pop-10-line-wins:
    rule: line.idle
    text: A line wins, as in Classic.
    when: idle_line
    does: wins
  pop-10-returned-line-wins:
    rule: line.idle
    text: A line wins if a disc that is put back makes it.
    when: idle_line put_back
    does: wins
  pop-10-nine-wins:
    rule: object.ten
    text: Nine discs win.
    settings: {keeping.target: 9}
  pop-10-eleven-wins:
    rule: object.ten
    text: Needs more than ten.
    settings: {keeping.target: 11}
  pop-10-three-is-a-line:
    rule: keep.line
    text: Three make a line.
    settings: {lines.length: 3}
  pop-10-no-rows:
    rule: line.horizontal
    text: Misses rows.
    when: horizontal
    does: overlooks
  pop-10-no-columns:
    rule: line.vertical
    text: Misses columns.
    when: vertical
    does: overlooks
  pop-10-no-rising:
    rule: line.rising
    text: Misses rising lines.
    when: rising
    does: overlooks
  pop-10-no-falling:
    rule: line.falling
    text: Misses falling lines.
    when: falling
    does: overlooks
  pop-10-exact-length:
    rule: line.longer
    text: Misses long lines.
    when: long_line
    does: overlooks
  pop-10-counts-lines:
    rule: line.several
    text: Counts a disc twice if it is in two lines.
    when: several_lines
    does: {adds_one_to: kept}
  pop-10-any-line-will-do:
    rule: line.unbroken
    text: Keeps a disc if its owner has a line anywhere.
    when: held
    does: keeps_for_any_line
  pop-10-diagonals-wrap:
    rule: line.unbroken
    text: Follows a diagonal off one side and on at the other.
    when: held
    does: keeps_for_wrapped_diagonal
  pop-10-judged-after-the-fall:
    rule: line.before-fall
    text: Looks for the line when the column has fallen.
    when: fall_breaks_line
    does: overlooks
  pop-10-keeping-ends-the-turn:
    rule: keep.again
    text: Passes the turn when a disc is kept.
    when: kept pops_again
    does: passes_turn
  pop-10-must-take:
    rule: pop.any-disc
    text: Makes a player keep a disc, whatever the option says.
    settings: {keeping.take: required}
  pop-10-need-not-take:
    rule: pop.any-disc
    text: Allows any pop, whatever the option says.
    settings: {keeping.take: optional}
  pop-10-pops-on:
    rule: win.immediate
    text: Lets the winner pop again.
    when: after_win
    does: pops_on
  pop-10-either-colour:
    rule: pop.bottom-disc
    text: Pops opposing discs too.
    when: not_your_disc
    does: ignores
  pop-10-leaves-a-hole:
    rule: drop.gravity
    text: The discs above a popped one stay where they are.
    when: column_fell
    does: leaves_a_hole
  pop-10-pops-with-disc-in-hand:
    rule: return.top
    text: Allows a second pop before the first disc is back.
    when: drop_owed
    does: ignores
  pop-10-same-column:
    rule: return.other-column
    text: Lets a disc go back where it came from.
    when: same_column
    does: ignores
  pop-10-never-the-same-column:
    rule: return.only-room
    text: Refuses the disc's own column even when no other has room.
    when: put_back_in_place
    does: {refuses: same_column}
  pop-10-return-keeps-turn:
    rule: return.ends-turn
    text: Lets a player pop again after putting a disc back.
    when: put_back turn_passed
    does: keeps_turn
  pop-10-never-passes:
    rule: turn.pass
    text: Waits for a player who has nothing to pop.
    when: nothing_to_pop
    does: flips_turn
  pop-10-draw-on-demand:
    rule: draw.claim
    text: Grants a draw whenever it is asked for.
    when: no_draw_to_claim
    does: ignores
  pop-10-second-time-draws:
    rule: draw.repetition
    text: Grants a draw when a position stands for the second time.
    when: no_draw_to_claim
    does: second_time_is_enough
  pop-10-required-tenth-disc:
    rule: object.ten
    text: Where a disc must be kept if it can, the tenth wins nothing.
    when: enough_kept
    options: {take: required}
    does: plays_on
  pop-10-red-always-starts: {like: red-always-starts}
  pop-10-top-disc-replaced: {like: top-disc-replaced}
  pop-10-column-clamped: {like: column-clamped}
  pop-10-repetition-ignored: {like: popout-repetition-ignored}
  pop-10-foreign-move-accepted: {like: foreign-move-accepted}
