# The wrong engines for a plain grid, by edition and id.
# `Mutant`, in mutants/catalogue.py, explains the keys. An id is permanent.

classic:
  unsupported-space:
    rule: drop.gravity
    text: A disc stops in mid-air if it completes a line there.
    when: dropped no_win
    does: stops_where_it_wins
  missed-diagonal:
    rule: win.falling
    text: Looks along one diagonal and not the other.
    settings: {lines.directions.falling: false}
  missed-high-diagonal:
    rule: win.rising
    text: Misses rising diagonals that reach the top row.
    when: line
    does: {misses_lines_at: {direction: rising, rows: [5]}}
  gap-or-corner:
    rule: win.unbroken
    text: Counts four discs that have a gap in the middle, or that turn a corner.
    when: no_win
    does:
      counts_shapes:
        [[[0, 0], [1, 0], [3, 0], [4, 0]],
         [[0, 0], [1, 0], [2, 0], [2, 1]], [[0, 0], [1, 0], [2, 0], [2, -1]],
         [[0, 0], [-1, 0], [-2, 0], [-2, 1]], [[0, 0], [-1, 0], [-2, 0], [-2, -1]]]
  square-wins:
    rule: win.unbroken
    text: Counts a square of four.
    when: no_win
    does: {counts_shapes: [[[0, 0], [1, 0], [0, 1], [1, 1]]]}
  row-is-a-ring:
    rule: win.unbroken
    text: Carries a row on from its last column to its first.
    when: no_win
    does: {bends_into_ring: horizontal}
  play-after-win:
    rule: win.immediate
    text: Accepts moves after a win, and keeps the winner.
    when: refused after_win
    does: plays_after_line
  extra-disc:
    rule: turn.alternate
    text: A player who fills a column moves again.
    when: dropped turn_passed
    does: again_after_topping
  two-discs-at-once:
    rule: turn.alternate
    text: A drop into the fifth row fills the sixth as well.
    when: dropped turn_passed
    does: drops_two
  open-release:
    rule: setup.release
    text: Starts with the release open, so that discs fall straight through.
    start: {sets: {release_open: true}}
    when: release_open
    does: accepts
  open-release-holds-discs:
    rule: setup.release
    text: Accepts a drop while the release is open.
    when: release_open
    does: ignores
  no-rows:
    rule: win.horizontal
    text: Misses lines across.
    when: horizontal
    does: overlooks
  no-columns:
    rule: win.vertical
    text: Misses upright lines.
    when: vertical
    does: overlooks
  no-rising:
    rule: win.rising
    text: Misses rising diagonals.
    when: rising
    does: overlooks
  exact-length:
    rule: win.longer
    text: Misses longer lines.
    when: long_line
    does: overlooks
  two-lines-cancel:
    rule: win.several
    text: Gives no win for two lines at once.
    when: several_lines
    does: overlooks
  early-draw:
    rule: draw.full-grid
    text: Draws with one space left.
    when: play_goes_on
    does: draws_with_one_space_left
  red-always-starts:
    rule: setup.first
    text: Lets red start when yellow should.
    settings: {turns.first: red}
  out-of-turn:
    rule: turn.alternate
    text: Lets either player move.
    when: not_your_turn
    does: plays_as_named
  last-column-shut:
    rule: drop.column
    text: Refuses drops into the last column that has room.
    when: dropped
    does: shuts_last_column
  named-space-replaced:
    rule: drop.stays
    text: Replaces the disc in the space that a drop names.
    when: space_taken
    does: fills_named_space
  top-disc-replaced:
    rule: drop.full-column
    text: Replaces the top disc of a full column.
    when: column_full
    does: replaces_top_disc
  column-clamped:
    rule: drop.bad-column
    text: Plays a column that is off the grid in the nearest one.
    when: bad_column
    does: {clamps_column: 0}
  forfeit-wins:
    rule: program.forfeit
    text: Gives a forfeited game to the offender.
    when: forfeit
    does: offender_wins
  marks-too-few:
    rule: program.winning-spaces
    text: Marks one space too few of a winning line.
    reply: marks_too_few
  wrong-winner:
    rule: object.line
    text: Names the winner after it has passed the turn.
    when: line
    does: names_other_winner
  three-wins:
    rule: object.line
    text: Three in a line wins.
    settings: {lines.length: 3}
  seven-rows:
    rule: setup.grid
    text: Has seven rows.
    settings: {board.rows: 7}
  twenty-discs:
    rule: setup.discs
    text: Gives each player 20 discs.
    settings: {supply.disc: 20}
  release-opens-in-play:
    rule: again.release
    text: Opens the release in the middle of a game.
    when: game_in_progress
    does: ignores
  loser-starts-again:
    rule: again.release
    text: Gives the next game's start to the loser.
    when: release_opened
    does: loser_starts
  foreign-move-accepted:
    rule: variants.illegal
    text: Accepts another edition's move, and does nothing.
    when: illegal_action
    does: accepts
  forfeit-only-refused:
    rule: program.forfeit
    text: Declares forfeits, and merely refuses.
    settings: {faults.column_full: refuse, faults.bad_column: refuse}
  undo-keeps-the-winner:
    rule: program.undo
    text: Takes back a winning disc, and keeps the result.
    when: undone
    does: {keeps: [result]}
  locking-refused:
    rule: setup.release
    text: Cannot lock the release.
    when: release_locked
    does: {refuses: game_in_progress}
  marks-row-first:
    rule: program.winning-spaces
    text: Writes each winning space as row and column.
    reply: marks_row_first
  room-for-a-fifth:
    rule: object.line
    text: The bounds test wants room for a fifth space, so lines at some edges are missed.
    when: line
    does: needs_room_for_a_fifth
    seen_in: google-deepmind/open_spiel/issues/25
  height-for-width:
    rule: win.falling
    text: Uses the height for the width, and misses falling diagonals into the last column.
    when: line
    does: {misses_lines_at: {direction: falling, columns: [6]}}
    seen_in: phenom4n4n/phen-cogs/issues/96
  last-column-not-scanned:
    rule: win.vertical
    text: Misses upright lines in the last column.
    when: line
    does: {misses_lines_at: {direction: vertical, columns: [6]}}
    seen_in: jacklul/inlinegamesbot/issues/12
  draw-ignores-last-column:
    rule: draw.full-grid
    text: Calls a draw when every column but the last is full.
    when: play_goes_on
    does: draws_without_last_column
    seen_in: jacklul/inlinegamesbot/issues/12
  falling-from-first-column:
    rule: win.falling
    text: Scans only the falling diagonals that start in the first column.
    when: line
    does: scans_falling_from_first_column
    seen_in: skyra-project/skyra/pull/817
  count-carries-between-diagonals:
    rule: win.unbroken
    text: The count carries on from the end of one diagonal to the start of the next.
    when: no_win
    does: {joins_tracks: [rising, falling]}
    seen_in: skyra-project/skyra/pull/817
  diagonals-look-the-same-way:
    rule: win.rising
    text: Both diagonal scans look the same way.
    settings: {lines.directions.rising: false}
    seen_in: sergiocruz/react-connect4/pull/2
  gap-keeps-the-count:
    rule: win.unbroken
    text: An empty space does not reset the count.
    when: no_win
    does: {counts_past: empty}
    seen_in: sergiocruz/react-connect4/pull/2
  count-carries-between-rows:
    rule: win.unbroken
    text: The count carries on from the end of one row to the start of the next.
    when: no_win
    does: {joins_tracks: [horizontal]}
    seen_in: sergiocruz/react-connect4/pull/6
  count-carries-between-columns:
    rule: win.unbroken
    text: The count carries on from the top of one column to the bottom of the next.
    when: no_win
    does: {joins_tracks: [vertical]}
    seen_in: sergiocruz/react-connect4/pull/6
  colour-change-keeps-the-count:
    rule: win.unbroken
    text: An opposing disc does not reset the count.
    when: no_win
    does: {counts_past: opposing}
    seen_in: sergiocruz/react-connect4/pull/6
  scans-from-the-wrong-disc:
    rule: object.line
    text: Looks for yellow's lines through red's last disc.
    when: line
    does: scans_from_reds_disc
    seen_in: Alfo5123/Connect4/issues/2
  last-disc-win-is-a-draw:
    rule: win.last-disc
    text: A win on disc 42 is a draw.
    when: line full
    does: overlooks
    seen_in: werner-duvaud/muzero-general/issues/37
  full-board-stays-in-play:
    rule: draw.full-grid
    text: A full grid with no line has no result.
    when: full drawn
    does: plays_on
    seen_in: kubowania/connect-four/pull/8
  later-line-replaces-winner:
    rule: win.immediate
    text: Play goes on after a win, and a later line replaces the winner.
    when: refused after_win
    does: {plays_after_line: true}
    seen_in: kubowania/connect-four/pull/8
  full-column-passes-turn:
    rule: protocol.refusal
    text: A drop into a full column is refused, and passes the turn.
    when: column_full
    does: flips_turn
    seen_in: bymayanksingh/connect4/issues/21
  seventh-disc:
    rule: drop.full-column
    text: A full column takes another disc, above the top of the grid.
    when: column_full
    does: hides_a_disc
    seen_in: PufferAI/PufferLib/pull/117
  minus-one-is-last-column:
    rule: drop.bad-column
    text: Column -1 plays in the last column.
    when: bad_column
    does: {takes_column_for: [-1, 6]}
    seen_in: zulip/python-zulip-api/pull/347
  column-seven-in-range:
    rule: drop.bad-column
    text: Column 7 passes the range test, and a flat index takes it to the first column.
    when: bad_column
    does: {takes_column_for: [7, 0]}
    seen_in: Kaggle/kaggle-environments/commit/9af14b55
  only-one-undo:
    rule: program.undo
    text: Cannot undo twice running.
    when: undone
    does: {sets: {history: []}}
    seen_in: bymayanksingh/connect4/issues/13
  undo-keeps-the-turn:
    rule: program.undo
    text: Takes back a disc without giving the turn back.
    when: undone
    does: keeps_turn
    seen_in: bymayanksingh/connect4/issues/13
  no-gravity:
    rule: drop.gravity
    text: Any empty space can be taken.
    when: unsupported_space
    does: fills_named_space
    seen_in: Spandan-Bhattacharya/Solve_it/pull/267
  refusal-without-id:
    rule: protocol.reply
    text: Leaves the request's id out of a refusal.
    reply: leaves_id_out_of_refusal
  ok-as-number:
    rule: protocol.reply
    text: Writes ok as 1 or 0.
    reply: writes_ok_as_number
  field-comes-and-goes:
    rule: protocol.fields
    text: Reports winning_spaces only when there are some.
    reply: leaves_empty_line_out
  columns-as-text:
    rule: protocol.fields
    text: Lists the legal columns as strings.
    reply: writes_columns_as_text
  board-upside-down:
    rule: protocol.orientation
    text: Writes the bottom row first.
    reply: turns_board_over
  board-mirrored:
    rule: protocol.orientation
    text: Writes each row from right to left.
    reply: mirrors_board
  last-space-not-cleared:
    rule: protocol.new-game
    text: Keeps the top right disc of one game for the next.
    start: keeps_last_space
  loser-starts-new-game:
    rule: protocol.new-game
    text: Lets the last game's loser start, whatever the options say.
    start: loser_starts
  refusal-clears-result:
    rule: protocol.refusal
    text: Forgets who has won when it refuses a move after the end.
    when: refused after_win
    does: {sets: {result: null}}
  one-code-for-all:
    rule: protocol.error-code
    text: Gives bad_column as the reason for every refusal.
    reply: gives_one_code
  draw-pays-the-last-mover:
    rule: program.agreement
    text: Calls a full grid a draw, and rewards it as a win.
    reply: rewards_a_draw
  suggests-a-full-column:
    rule: program.suggest
    text: Suggests the middle column, full or not.
    reply: suggests_middle
    has_services: true
  never-suggests-the-last-column:
    rule: program.suggest
    text: Searches every column but the last, and falls back on the first.
    reply: suggests_all_but_last
    has_services: true
  suggests-nothing-when-lost:
    rule: program.suggest
    text: Has no move to suggest when every move loses.
    reply: suggests_safe_move_or_none
    has_services: true
  search-leaves-the-turn:
    rule: program.suggest
    text: After a search it is the other player's turn.
    when: suggested
    does: flips_turn
    has_services: true
  search-leaves-the-winner:
    rule: program.suggest
    text: A win that the search has found stays on as the result.
    when: suggested
    does: keeps_the_win_it_found
    has_services: true
  search-forgets-the-undone:
    rule: program.suggest
    text: The search drops and undoes in the game itself, so nothing is left to redo.
    when: suggested
    does: {sets: {undone: []}}
    has_services: true
  load-keeps-the-callers-board:
    rule: program.load
    text: Plays on the very board that it was given, which is spoilt for the next load.
    when: loaded
    does: reuses_callers_board
    has_services: true
  load-keeps-the-result:
    rule: program.load
    text: The result of the game before outlives a load.
    when: loaded
    does: {keeps: [result, round_result, lines]}
    has_services: true
  load-ignores-the-turn:
    rule: program.load
    text: The starter is to move after every load.
    when: loaded
    does: starter_moves
    has_services: true
  load-leaves-the-heights:
    rule: program.load
    text: Loaded discs do not count towards a full column.
    when: column_full
    action: drop
    does: forgets_loaded_heights
    has_services: true
  load-leaves-the-count:
    rule: program.load
    text: Loaded discs do not count towards a full grid.
    when: dropped drawn
    does: forgets_loaded_count
    has_services: true
  load-leaves-the-lines:
    rule: program.load
    text: Loaded discs do not count towards a line.
    when: line
    does: overlooks_loaded_discs
    has_services: true
  load-keeps-the-undone:
    rule: program.load
    text: What was undone before a load can be redone after it.
    when: loaded
    does: {keeps: [undone]}
    has_services: true
  copy-loses-the-moves:
    rule: program.copy
    text: A restored game has the board, and no moves to undo.
    when: copied
    does: {sets: {history: []}}
    has_services: true
  copy-loses-the-undone:
    rule: program.copy
    text: A copy has nothing to redo.
    when: copied
    does: {sets: {undone: []}}
    has_services: true
  copy-loses-the-result:
    rule: program.copy
    text: A copy of a finished game is open again.
    when: copied
    does: forgets_result
    has_services: true
  copy-loses-the-starter:
    rule: program.copy
    text: A copy takes it that the first game's starter began this one too.
    when: copied
    does: forgets_starter
    has_services: true
  games-share-the-board:
    rule: program.another
    text: A second game has the board of the first.
    when: another_started
    does: {keeps: [stacks, control]}
    has_services: true
  games-share-the-moves:
    rule: program.another
    text: A second game empties the list of moves that the first could undo.
    when: another_started
    does: empties_history_aside
    has_services: true
  another-forgets-the-options:
    rule: program.another
    text: A second game has the default options.
    when: another_started
    does: starts_with_defaults
    has_services: true
  redo-gives-the-wrong-colour:
    rule: program.redo
    text: A disc comes back in the other player's colour.
    when: redone
    does: redoes_for_opponent
    has_services: true
    seen_in: BobMorane22/connectx/commit/b5aa5a5
  redo-never-wins:
    rule: program.redo
    text: A disc that comes back is not tested for a line.
    when: redone
    does: overlooks
    has_services: true
  only-one-redo:
    rule: program.redo
    text: A redo forgets the rest, as a drop would.
    when: redone
    does: {sets: {undone: []}}
    has_services: true
  drop-keeps-the-undone:
    rule: program.redo
    text: What was undone can still be redone after a drop.
    when: dropped
    action: drop
    does: {keeps: [undone]}
    has_services: true
  refusal-forgets-the-undone:
    rule: program.redo
    text: Even a drop that is refused leaves nothing to redo.
    when: refused
    does: {sets: {undone: []}}
    has_services: true

connect-x:
  bitboard-overflow:
    rule: object.line
    text: A bitboard with room for 7 by 7 overflows on 7 by 8, and misses the lines beyond it.
    when: line
    does: {overflows_bitboard: 56}
    seen_in: PascalPons/connect4/issues/2
  bitboard-of-64-bits:
    rule: object.line
    text: Misses every line that does not fit in a bitboard of 64 bits.
    when: line
    does: {overflows_bitboard: 64}
  connect-x-always-four:
    rule: object.line
    text: Four in a line wins, whatever the option says.
    settings: {lines.length: 4}
  connect-x-six-rows:
    rule: setup.grid
    text: Has six rows, whatever the option says.
    settings: {board.rows: 6}
  connect-x-never-tall:
    rule: setup.grid
    text: Never has more rows than columns.
    start: cuts_grid_to_square
  connect-x-21-discs:
    rule: setup.discs
    text: Gives each player Classic's 21 discs.
    settings: {supply.disc: 21}
  connect-x-gives-up:
    rule: draw.not-early
    text: Calls a draw after one move if the line is longer than both sides.
    when: play_goes_on
    does: draws_if_no_line_fits
  suggests-from-seven-columns:
    rule: program.suggest
    text: Looks for a move in the first seven columns alone.
    reply: suggests_from_seven
    has_services: true
  connect-x-early-draw: {like: early-draw}
  connect-x-top-disc-replaced: {like: top-disc-replaced}

classic-match:
  classic-match-no-falling:
    rule: win.falling
    text: Misses falling diagonals.
    when: falling
    does: overlooks
  classic-match-full-before-line:
    rule: win.last-disc
    text: Tests for a full grid before it looks for a line.
    when: line full
    does: overlooks
  classic-match-plays-on:
    rule: win.immediate
    text: Accepts moves after a win.
    when: refused after_win
    does: plays_after_line
  classic-match-five-wins:
    rule: object.line
    text: Wants five in a line.
    settings: {lines.length: 5}
  classic-match-gap-counts:
    rule: win.unbroken
    text: An empty space does not reset the count.
    when: no_win
    does: {counts_past: empty}
  classic-match-first-to-three:
    rule: match.best-of
    text: Plays to three wins, whatever the option says.
    settings: {rounds.best_of: 5}
  classic-match-score-forgotten:
    rule: match.score
    text: Clears yellow's score along with the grid.
    when: round_started
    does: {sets: {yellow.score: 0}}
  classic-match-game-abandoned:
    rule: match.next-game
    text: Goes on to the next game in the middle of one.
    when: round_not_over
    does: ignores
  classic-match-loser-starts:
    rule: match.alternate
    text: Gives the start to the last game's loser.
    when: round_started
    does: loser_starts
  classic-match-dead-game:
    rule: match.over
    text: Starts another game when the match is decided.
    when: game_over
    action: next_round
    does: ignores
  classic-match-draw-scores:
    rule: match.drawn-game
    text: Gives both players a point for a drawn game.
    when: drawn
    does: both_score
  classic-match-draws-never-count:
    rule: match.drawn-game
    text: Replays a drawn game, whatever the option says.
    settings: {rounds.drawn: replay}
  classic-match-always-stops-early:
    rule: match.best-of
    text: Stops once the match is decided, whatever the option says.
    settings: {rounds.ends: decided}
  classic-match-point-a-line:
    rule: win.several
    text: Scores two for two lines at once.
    when: several_lines
    does: {adds_one_to: score}
  classic-match-forfeit-ends-match:
    rule: program.forfeit
    text: A forfeit loses the whole match.
    when: forfeit
    does: round_ends_match
  classic-match-rounds-from-zero:
    rule: program.round
    text: Numbers the rounds from 0.
    reply: counts_rounds_from_zero
  copy-loses-the-score:
    rule: program.copy
    text: A copy has the game under way, and not the score.
    when: copied
    does: {sets: {score: 0}}
    has_services: true
  classic-match-drawn-game-keeps-its-starter:
    rule: match.alternate
    text: Where drawn games count, the same player starts again after one.
    when: round_started
    options: {drawn: count}
    after: draw
    does: keeps_starter
  classic-match-forfeit-keeps-its-starter:
    rule: match.alternate
    text: The same player starts again after a forfeit.
    when: round_started
    after: forfeit
    does: keeps_starter
  classic-match-forfeit-ends-no-match:
    rule: match.best-of
    text: Where every game is played, a match whose last game is forfeited goes on.
    when: forfeit match_won
    options: {match_ends: all_played}
    does: {sets: {result: null}}
  classic-match-later-games-never-drawn:
    rule: draw.full-grid
    text: Counts discs from the start of the match, and so sees no full grid after the first game.
    when: drawn
    after: first_round
    does: plays_on
  classic-match-no-rows: {like: no-rows}
  classic-match-no-columns: {like: no-columns}
  classic-match-no-rising: {like: no-rising}
  classic-match-exact-length: {like: exact-length}
  classic-match-two-lines-cancel: {like: two-lines-cancel}
  classic-match-early-draw: {like: early-draw}
  classic-match-forfeit-wins: {like: forfeit-wins}

five-in-a-row:
  five-in-a-row-named-space-floats:
    rule: drop.gravity
    text: Leaves a disc in the space that a drop names, with nothing under it.
    when: unsupported_space
    does: fills_named_space
  five-in-a-row-column-clamped:
    rule: drop.bad-column
    text: Plays a column that is off the grid in the nearest one that is not a side column.
    when: bad_column
    does: {clamps_column: 1}
  five-in-a-row-four-wins:
    rule: object.line
    text: Four in a line wins.
    settings: {lines.length: 4}
  five-in-a-row-sides-do-not-count:
    rule: object.line
    text: Misses lines that use a disc of a side column.
    when: line
    does: {misses_lines_at: {columns: [0, 8]}}
  five-in-a-row-sides-from-supply:
    rule: setup.discs
    text: Takes the side columns' discs out of each player's 21.
    settings: {supply.disc: 15}
  five-in-a-row-sides-alike:
    rule: setup.side-columns
    text: Has red at the bottom of both side columns.
    settings: {board.setup.i: RYRYRY}
  five-in-a-row-gap-counts:
    rule: win.unbroken
    text: An empty space does not reset the count.
    when: no_win
    does: {counts_past: empty}
  five-in-a-row-last-disc-unseen-if-yellow-starts:
    rule: win.last-disc
    text: If yellow has started, a line by the last disc is a draw.
    when: line full
    options: {first: yellow}
    does: overlooks
  five-in-a-row-no-rows: {like: no-rows}
  five-in-a-row-no-columns: {like: no-columns}
  five-in-a-row-no-rising: {like: no-rising}
  five-in-a-row-no-falling: {like: classic-match-no-falling}
  five-in-a-row-exact-length: {like: exact-length}
  five-in-a-row-two-lines-cancel: {like: two-lines-cancel}
  five-in-a-row-full-before-line: {like: classic-match-full-before-line}
  five-in-a-row-plays-on: {like: classic-match-plays-on}
  five-in-a-row-early-draw: {like: early-draw}
  five-in-a-row-out-of-turn: {like: out-of-turn}
  five-in-a-row-last-column-shut: {like: last-column-shut}
  five-in-a-row-top-disc-replaced: {like: top-disc-replaced}
  five-in-a-row-forfeit-wins: {like: forfeit-wins}
  five-in-a-row-marks-too-few: {like: marks-too-few}
  five-in-a-row-seven-rows: {like: seven-rows}

popout:
  popout-discs-run-out:
    rule: setup.discs
    text: Gives each player 21 discs, whatever the option says.
    settings: {supply.disc: half}
  popout-pop-is-free:
    rule: turn.alternate
    text: A player who pops moves again.
    when: popped turn_passed
    does: keeps_turn
  popout-cannot-pop:
    rule: pop.bottom-disc
    text: Refuses every pop.
    when: popped
    does: {refuses: not_your_disc}
  popout-either-colour:
    rule: pop.own-disc
    text: Pops opposing discs too.
    when: not_your_disc
    does: pops_either_colour
  popout-leaves-a-hole:
    rule: pop.column-falls
    text: The discs above a popped one stay where they are.
    when: column_fell
    does: leaves_a_hole
  popout-top-disc-doubled:
    rule: pop.column-falls
    text: Popping a full column leaves a copy of its top disc.
    when: column_fell
    does: top_disc_stays
  popout-full-grid-drawn:
    rule: draw.full-grid
    text: A full grid is a draw at once, whatever the option says.
    settings: {draws.full_board: draw}
  popout-pop-never-wins:
    rule: pop.line
    text: Looks for no line after a pop.
    when: popped line
    does: overlooks
  popout-draw-on-demand:
    rule: draw.claim
    text: Grants a draw whenever it is asked for.
    when: no_draw_to_claim
    does: ignores
  popout-opponent-line-missed:
    rule: pop.opponent-line
    text: Looks only for the popper's lines.
    when: opponent_line
    does: overlooks
  popout-red-has-priority:
    rule: pop.both-lines
    text: Red wins whenever both players have a line.
    when: both_lines line
    does: {ends_as: red}
  popout-repetition-ignored:
    rule: draw.repetition
    text: Does not count repetitions.
    settings: {draws.repetition: play_on}
  popout-second-time-draws:
    rule: draw.repetition
    text: Grants a draw when a position stands for the second time.
    when: no_draw_to_claim
    does: second_time_is_enough
  popout-disc-always-returns:
    rule: pop.popped-disc
    text: Hands a popped disc back, whatever the option says.
    settings: {moves.popped: returned}
  popout-stuck-is-drawn:
    rule: turn.pass
    text: Calls a draw as soon as one player cannot move.
    when: turn_kept
    does: {ends_as: draw}
  popout-never-ends:
    rule: draw.no-moves
    text: Has no result when neither player can move.
    when: popped last_piece no_win drawn
    does: plays_on
  popout-repetition-needs-returned-discs:
    rule: draw.repetition
    text: Where popped discs stay out, a repetition never draws by itself.
    when: repeated popped drawn
    options: {popped: out}
    does: plays_on
  popout-pops-after-a-forfeit:
    rule: win.immediate
    text: Accepts a pop after a forfeit.
    when: game_over
    action: pop
    after: forfeit
    does: accepts
  popout-claims-twice:
    rule: draw.claim
    text: Accepts a claim in a game that is drawn already.
    when: after_draw
    action: claim_draw
    does: accepts
  popout-out-of-turn: {like: out-of-turn}
  popout-last-column-shut: {like: last-column-shut}
  popout-named-space-replaced: {like: named-space-replaced}
  popout-top-disc-replaced: {like: top-disc-replaced}
  popout-column-clamped: {like: column-clamped}
  popout-foreign-move-accepted: {like: foreign-move-accepted}

spin:
  spin-grid-on-its-side:
    rule: setup.grid
    text: Has eight columns of five.
    settings: {board.columns: 8, board.rows: 5}
  spin-19-discs:
    rule: setup.discs
    text: Gives each player 19 discs.
    settings: {supply.disc: 19}
  spin-disc-replaced:
    rule: place.empty-space
    text: Places a disc over another.
    when: space_taken
    does: ignores
  spin-discs-slide:
    rule: flip.reverses
    text: The discs of a flipped column slide to the bottom.
    when: flipped
    does: discs_slide_down
  spin-first-column-stuck:
    rule: flip.reverses
    text: Takes a flip of column 0 for no flip.
    when: flipped
    does: takes_zero_for_no_flip
  spin-any-column-flips:
    rule: flip.which
    text: Flips any column, whatever the option says.
    settings: {moves.flips: any}
  spin-column-is-a-ring:
    rule: win.unbroken
    text: Carries a column on from its top to its bottom.
    when: no_win
    does: {bends_into_ring: vertical}
  spin-wins-before-the-flip:
    rule: flip.then-lines
    text: Counts a line that the flip then breaks.
    when: flipped no_win
    does: wins_before_the_flip
  spin-opponent-line-missed:
    rule: flip.opponent-line
    text: Looks only for the mover's lines.
    when: opponent_line
    does: overlooks
  spin-both-lines-draw:
    rule: flip.both-lines
    text: Lines for both players draw, whatever the option says.
    settings: {lines.both: draw}
  spin-space-wraps:
    rule: place.bad-space
    text: Wraps a space that is off the grid round to the other side.
    when: bad_space
    does: wraps_space
  spin-any-flip-draws-no-game:
    rule: flip.both-lines
    text: Where any column may turn over, lines for both players never draw.
    when: both_lines drawn
    options: {flips: any}
    does: plays_on
  spin-no-rows: {like: no-rows}
  spin-no-columns: {like: no-columns}
  spin-no-rising: {like: no-rising}
  spin-no-falling: {like: classic-match-no-falling}
  spin-exact-length: {like: exact-length}
  spin-two-lines-cancel: {like: two-lines-cancel}
  spin-full-before-line: {like: classic-match-full-before-line}
  spin-plays-on: {like: classic-match-plays-on}
  spin-early-draw: {like: early-draw}
  spin-red-always-starts: {like: red-always-starts}
  spin-out-of-turn: {like: out-of-turn}
  spin-marks-too-few: {like: marks-too-few}
  spin-five-wins: {like: classic-match-five-wins}
  spin-foreign-move-accepted: {like: foreign-move-accepted}

swap:
  swap-five-wins:
    rule: object.line
    text: Needs five.
    settings: {lines.length: 5}
  swap-six-rows:
    rule: setup.grid
    text: Has six rows.
    settings: {board.rows: 6}
  swap-discs-run-out:
    rule: setup.discs
    text: Gives each player the 21 discs of Classic.
    settings: {supply.disc: 21}
  swap-refused:
    rule: swap.take-over
    text: Never allows the swap.
    when: swapped
    does: {refuses: bad_swap}
  swap-keeps-colour:
    rule: swap.take-over
    text: Passes the turn, and leaves the disc as it was.
    when: swapped
    does: {keeps: [stacks, control]}
  swap-adds-a-disc:
    rule: swap.take-over
    text: Drops a disc onto the first one.
    when: swapped
    does: adds_a_disc
  swap-takes-the-centre:
    rule: swap.take-over
    text: Takes for granted that the first disc is in the middle column.
    when: swapped
    does: takes_the_centre
  swap-keeps-turn:
    rule: swap.whole-turn
    text: Lets the second player drop a disc after the swap.
    when: swapped
    does: keeps_turn
  swap-back:
    rule: swap.second-move
    text: Allows a swap whenever the grid holds one disc.
    when: bad_swap
    after: swap
    moves_made: 2
    does: ignores
  swap-on-fourth-move:
    rule: swap.second-move
    text: Allows the swap on the second player's second move too.
    when: bad_swap
    moves_made: 3
    does: ignores
  swap-ignored:
    rule: swap.second-move
    text: Accepts a swap at the wrong time, and does nothing.
    when: bad_swap
    does: accepts
  swap-never-forfeits:
    rule: program.forfeit
    text: Only refuses a swap at the wrong time.
    settings: {faults.bad_swap: refuse}
  swap-back-suggested:
    rule: program.suggest
    text: Suggests the swap whenever the grid holds one disc.
    reply: suggests_swap_for_one_disc
    has_services: true
  swap-disc-in-no-line:
    rule: swap.disc-counts
    text: Misses a line that holds the taken disc.
    when: after_swap line
    does: overlooks_taken_disc
  swap-disc-counts-for-starter:
    rule: swap.disc-counts
    text: Still counts the taken disc for the player who dropped it.
    when: after_swap no_win
    does: judges_the_old_colour
  swap-draws-by-moves:
    rule: swap.extra-move
    text: Draws after 63 moves, when a swap has left one space free.
    when: after_swap play_goes_on
    does: draws_by_move_count
  swap-never-drawn:
    rule: swap.extra-move
    text: Draws on the 63rd move alone, and so never after a swap.
    when: after_swap drawn
    does: plays_on
  swap-swapped-game-never-drawn:
    rule: swap.extra-move
    text: Counts moves for a full grid if yellow has started, and a swap puts the count out.
    when: after_swap drawn
    options: {first: yellow}
    does: plays_on
  swap-swaps-after-a-forfeit:
    rule: win.immediate
    text: Accepts a swap after a forfeit.
    when: game_over
    action: swap
    after: forfeit
    does: accepts
  swap-out-of-turn: {like: out-of-turn}
  swap-last-column-shut: {like: last-column-shut}
  swap-named-space-replaced: {like: named-space-replaced}
  swap-early-draw: {like: early-draw}
  swap-top-disc-replaced: {like: top-disc-replaced}
  swap-column-clamped: {like: column-clamped}
  swap-forfeit-wins: {like: forfeit-wins}
  swap-full-before-line: {like: classic-match-full-before-line}

misere:
  misere-losing-move-refused:
    rule: drop.losing
    text: Refuses a drop that would make a line.
    when: dropped line
    does: {refuses: column_full}
  misere-lists-safe-columns:
    rule: drop.losing
    text: Leaves a column that would lose out of the legal ones.
    reply: hides_losing_columns
  misere-undo-gives-turn-to-winner:
    rule: program.undo
    text: Takes the winner for the one who moved last.
    when: undone
    after: line
    does: flips_turn
  misere-loser-starts:
    rule: again.release
    text: Lets the loser start the next game.
    settings: {rounds.starter: loser}
  misere-forfeit-keeps-the-start:
    rule: again.release
    text: The same player starts again after a forfeit.
    when: release_opened
    after: forfeit
    does: keeps_starter
  misere-no-rows: {like: no-rows}
  misere-no-columns: {like: no-columns}
  misere-no-rising: {like: no-rising}
  misere-no-falling: {like: classic-match-no-falling}
  misere-exact-length: {like: exact-length}
  misere-two-lines-cancel: {like: two-lines-cancel}
  misere-full-before-line: {like: classic-match-full-before-line}
  misere-plays-on: {like: classic-match-plays-on}
  misere-marks-too-few: {like: marks-too-few}
  misere-forfeit-wins: {like: forfeit-wins}
  misere-five-loses: {like: swap-five-wins}

cylinder:
  cylinder-always-seven:
    rule: setup.grid
    text: Has seven columns, whatever is agreed.
    settings: {board.columns: 7}
  cylinder-is-a-torus:
    rule: win.unbroken
    text: Joins the top of a column to its bottom.
    when: no_win
    does: {bends_into_ring: vertical}
  cylinder-is-a-spiral:
    rule: win.unbroken
    text: Also carries a row on into the one above.
    when: no_win
    does: {joins_tracks: [horizontal]}
  cylinder-counts-a-disc-twice:
    rule: ring.whole
    text: Goes round and round a full row, so that three discs make four.
    when: no_win
    does: {bends_into_ring: horizontal}
  cylinder-early-draw: {like: early-draw}
  cylinder-full-before-line: {like: classic-match-full-before-line}
