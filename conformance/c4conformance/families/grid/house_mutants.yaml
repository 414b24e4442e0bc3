# The wrong engines for house rules, by setting. Any edition that has the setting gets them, with
# its own name before each id. `Mutant`, in mutants/catalogue.py, explains the keys.

board.blocked:
  blocked-is-wild:
    text: Counts a blocked space in anybody's line.
    when: line_blocked
    does: counts_blocked_spaces
board.clears_bottom_row:
  clears-before-lines:
    text: Clears a full row before it looks for the line that the disc has made.
    when: row_spared
    does: overlooks
  clearing-keeps-the-turn:
    text: Lets the player who clears a row move again.
    when: row_cleared turn_passed
    does: keeps_turn
  never-repeats:
    text: Plays on when a position stands for the third time.
    when: repeated drawn
    does: plays_on
turns.barred:
  barred-for-two-moves:
    text: Bars the columns to the second move too.
    when: bar_lifted
    moves_made: 1
    does: {refuses: barred_column}
lines.wrap:
  only-rows-wrap:
    text: Misses a diagonal that runs round the edge.
    when: line
    does: misses_wrapped_diagonals
lines.exact:
  long-run-spoils-line:
    text: Misses a line whose last disc also makes a longer run.
    when: overlong line
    does: overlooks
lines.squares:
  no-square-at-the-right:
    text: Misses a square in the last two columns.
    when: line
    does: misses_last_squares
lines.win:
  long-run-counts-once:
    text: Takes equal numbers of runs for a draw, however long they are.
    when: lines_counted line
    does: counts_runs
draws.full_board:
  full-grid-to-yellow:
    text: Gives a full grid to yellow, whoever started.
    when: awarded
    does: {keeps: [score], ends_as: yellow}
rounds.starter:
  red-starts-again:
    text: Lets red start every later game.
    when: start_decided
    does: {sets: {starter: red, turn: red}}
