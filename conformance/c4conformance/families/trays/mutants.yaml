# The wrong engines for trays, by edition and id.
# `Mutant`, in mutants/catalogue.py, explains the keys. An id is permanent.

power-launch:
  tray-loose-from-last-game:
    rule: protocol.new-game
    text: A new game keeps the loose checkers of the last.
    start: {keeps: [loose]}
  tray-starts-with-a-checker:
    rule: setup.trays
    text: A checker lies loose on a tray before the first launch.
    start: starts_with_loose_checker
  tray-always-five-columns:
    rule: setup.size
    text: Ignores the option for columns.
    settings: {board.columns: 5}
  tray-always-five-rows:
    rule: setup.size
    text: Ignores the option for rows.
    settings: {board.rows: 5}
  supply-21-normal:
    rule: setup.checkers
    text: Hands out 21 normal checkers besides the Power Checkers.
    settings: {supply.normal: 21}
  score-from-last-game:
    rule: protocol.new-game
    text: A new game keeps red's score from the last.
    start: {keeps: [red.score]}
  score-starts-at-one:
    rule: setup.score
    text: Red begins with a point.
    start: {sets: {red.score: 1}}
  launch-red-always-first:
    rule: setup.first
    text: Red starts, whoever is the younger.
    settings: {turns.first: red}
  launch-all-on-top:
    rule: launch.checker
    text: Every checker lands on the top tray.
    when: landed
    action: launch
    does: {as_if: {tray: top}}
  launch-out-of-turn:
    rule: turn.alternate
    text: Lets either player launch at any time.
    when: not_your_turn
    does: ignores
  launch-loose-keeps-turn:
    rule: turn.alternate
    text: A loose checker does not use the turn.
    when: loose
    does: keeps_turn
  launch-miss-is-lost:
    rule: launch.miss
    text: A checker that misses never comes back.
    when: missed
    does: loses_checker
  launch-miss-keeps-turn:
    rule: launch.miss
    text: A miss is launched again at once.
    when: missed
    does: keeps_turn
  launch-miss-counts-as-removed:
    rule: checker.normal
    text: Counts a miss among the removed checkers.
    when: missed
    does: {adds_one_to: removed}
  launch-loose-picked-up:
    rule: launch.loose
    text: Hands a loose checker back.
    when: loose
    does: {keeps: [loose, supply]}
  launch-from-empty-supply:
    rule: launch.none-left
    text: Launches a checker that is not there.
    when: no_such_checker
    does: conjures_checker
  launch-off-tray-is-miss:
    rule: launch.bad-space
    text: Takes a space off the tray for a miss.
    when: bad_space
    action: launch
    does: {as_if: {tray: null, space: null}}
  launch-foreign-move-accepted:
    rule: variants.illegal
    text: Says yes to the moves of other editions.
    when: illegal_action
    does: accepts
  settle-stays-loose:
    rule: settle.falls
    text: A checker that settles is still listed as loose.
    when: settled
    does: {keeps: [loose]}
  settle-nothing-loose:
    rule: settle.none-loose
    text: Accepts the settling of a checker that is not loose.
    when: no_loose_checker
    does: accepts
  settle-is-a-turn:
    rule: settle.no-turn
    text: Settling uses up its owner's turn.
    when: settled
    does: passes_turn
  settle-makes-no-line:
    rule: settle.line
    text: Looks for lines after launches only.
    when: settled line
    does: overlooks
  settle-line-on-own-turn-only:
    rule: settle.line
    text: Misses a line that settles during the other player's turn.
    when: settled out_of_turn line
    does: overlooks
  tray-space-holds-three:
    rule: space.stacks
    text: A fourth checker pushes the lowest out.
    when: stacked
    does: keeps_top_three
  tray-top-checker-controls:
    rule: control.majority
    text: The top checker controls a space.
    settings: {board.control: top}
  tray-level-goes-to-newcomer:
    rule: control.level
    text: A level space goes to the last to land.
    when: level
    does: level_goes_to_newcomer
  tray-taken-space-makes-no-line:
    rule: control.taken
    text: Looks for a line only when an empty space is filled.
    when: taken line
    does: overlooks
  tray-line-of-five:
    rule: object.line
    text: A line needs five spaces.
    settings: {lines.length: 5}
  tray-no-side-to-side:
    rule: win.horizontal
    text: Misses lines from side to side.
    settings: {lines.directions.horizontal: false}
  tray-no-front-to-back:
    rule: win.vertical
    text: Misses lines from front to back.
    settings: {lines.directions.vertical: false}
  tray-no-rising:
    rule: win.diagonal
    text: Misses rising diagonals.
    settings: {lines.directions.rising: false}
  tray-no-falling:
    rule: win.diagonal
    text: Misses falling diagonals.
    settings: {lines.directions.falling: false}
  tray-rows-wrap:
    rule: win.unbroken
    text: A row runs on into the next.
    when: no_win
    does: {joins_tracks: [horizontal]}
  tray-line-across-trays:
    rule: win.unbroken
    text: Lays one tray over the other to find lines.
    when: no_win
    does: merges_trays
  tray-exactly-four:
    rule: win.longer
    text: A line of five or more does not count.
    when: long_line
    does: overlooks
  score-target-four:
    rule: object.points
    text: Plays to four points.
    settings: {rounds.target: 4}
  score-top-is-one:
    rule: score.top
    text: The top tray scores one.
    settings: {board.surfaces.top.points: 1}
  score-bottom-is-two:
    rule: score.bottom
    text: The bottom tray scores two.
    settings: {board.surfaces.bottom.points: 2}
  score-each-line:
    rule: win.several
    text: Scores every line of the round.
    when: several_lines
    does: scores_every_line
  score-reset-each-round:
    rule: score.kept
    text: A new round wipes the score.
    when: round_started
    does: {sets: {score: 0}}
  score-must-be-exact:
    rule: score.past-target
    text: A score past the target does not win.
    when: past_target
    does: {sets: {result: null}}
  score-point-each-for-draw:
    rule: score.draw
    text: A drawn round gives each player a point.
    when: drawn
    does: both_score
  round-goes-on-after-line:
    rule: round.ends
    text: Accepts moves after the round has ended.
    when: round_over
    does: ignores
  round-after-the-game:
    rule: game.over
    text: Plays on after the game is won.
    when: game_over
    does: ignores
  round-keeps-loose:
    rule: round.next
    text: A new round leaves the loose checkers lying.
    when: round_started
    does: {keeps: [loose]}
  round-loser-starts:
    rule: round.starter
    text: The loser starts the next round.
    when: round_started
    does: loser_starts
  round-abandoned:
    rule: round.on-request
    text: Starts the next round whenever it is asked.
    when: round_not_over
    does: ignores
  round-ends-with-one-out:
    rule: supply.one-out
    text: Ends the round when one player has run out.
    when: turn_kept
    does: {ends_as: draw}
  round-turn-to-empty-hands:
    rule: supply.one-out
    text: Passes the turn to a player with no checker.
    when: turn_kept
    does: passes_turn
  round-never-drawn:
    rule: round.draw
    text: The round goes on when the checkers run out.
    when: drawn
    does: plays_on
  round-draw-before-line:
    rule: win.last-checker
    text: Calls a draw before it looks at the last checker's line.
    when: line last_piece
    does: overlooks
  team-last-starts:
    rule: team.sides
    text: The launcher starts with the last teammate.
    start: last_teammate_starts
  team-miss-keeps-launcher:
    rule: team.pass
    text: A teammate who misses keeps the launcher.
    when: missed
    does: {keeps: [launcher]}
  team-one-size:
    rule: team.unequal
    text: Counts yellow's teammates by the size of red's team.
    when: launcher_passed
    does: wraps_at_reds_size
  team-any-order:
    rule: team.order
    text: Lets any teammate launch.
    when: wrong_teammate
    does: ignores
  team-restarts-each-round:
    rule: team.next-round
    text: A new round gives the launcher to the first teammate.
    when: round_started
    does: {sets: {launcher: 0}}
  power-two-of-a-kind:
    rule: setup.powers
    text: Hands out two Mega Blasts.
    settings: {supply.mega_blast: 2}
  power-never-left-out:
    rule: setup.any-powers
    text: Takes a count of 0 for the default.
    start: takes_zero_for_default
  power-choice-can-wait:
    rule: power.at-once
    text: Play goes on while a choice is owed.
    when: power_pending
    does: ignores
  power-turn-passes-before-choice:
    rule: power.at-once
    text: The turn passes as the checker lands.
    when: choice_owed
    does: passes_turn
  power-checker-has-no-colour:
    rule: power.counts
    text: A Power Checker wins no control.
    when: landed power_checker went_again
    does: {keeps: [control]}
  power-lost-by-miss:
    rule: power.miss
    text: A Power Checker that misses is spent.
    when: missed power_checker
    does: loses_checker
  power-works-on-miss:
    rule: power.miss
    text: A Go Again that misses earns a launch.
    when: missed power_checker
    does: goes_again
  power-works-loose:
    rule: power.loose
    text: A loose Go Again earns a launch.
    when: loose power_checker
    does: goes_again
  power-wakes-on-settling:
    rule: power.settles
    text: A power acts when its checker settles.
    when: settled power_checker
    does: acts_on_settling
  power-removed-handed-back:
    rule: power.removed
    text: Removed checkers can be launched again at once.
    when: cleared
    does: hands_removed_back
  power-removed-for-good:
    rule: round.removed-return
    text: Removed checkers miss the next round too.
    when: checkers_returned
    does: keeps_removed_out
  power-spares-own-colour:
    rule: power.both-colours
    text: Spares the spaces that its player controls.
    when: cleared removed_own
    does: spares_own_spaces
  power-clears-own-space:
    rule: power.own-space
    text: Empties the landing space too.
    when: cleared
    does: clears_own_space
  power-clears-both-trays:
    rule: power.other-tray
    text: Empties the same spaces of both trays.
    when: cleared other_tray_spared
    does: clears_both_trays
  power-sweeps-loose:
    rule: power.spares-loose
    text: Sweeps the loose checkers away.
    when: loose_spared
    does: {sets: {loose: []}}
  power-corners-never-touch:
    rule: power.touching
    text: Spaces touch at their sides only.
    settings: {board.touching: four}
  power-corners-always-touch:
    rule: power.touching
    text: Spaces always touch at their corners.
    settings: {board.touching: eight}
  power-line-judged-first:
    rule: power.own-line
    text: Always judges the line before the power.
    settings: {lines.judged: before_power}
  power-line-judged-last:
    rule: power.own-line
    text: Always judges the line after the power.
    settings: {lines.judged: after_power}
  power-no-line-after-choice:
    rule: power.own-line
    text: Forgets to judge lines after a choice.
    when: chose line
    does: overlooks
  power-last-choice-skipped:
    rule: power.last-choice
    text: Ends the round before its last choice.
    when: choice_owed last_piece
    does: {ends_as: draw}
  power-must-remove-something:
    rule: power.empty-choice
    text: Refuses a choice that removes nothing.
    when: chose nothing_removed
    does: {refuses: bad_choice}
  power-choice-unasked:
    rule: choose.none-owed
    text: Accepts a choice that nobody owes.
    when: no_power_pending
    does: accepts
  power-choice-passes-launcher:
    rule: team.choice
    text: The choice passes the launcher a second time.
    when: chose
    does: passes_launcher
  power-launcher-waits-for-choice:
    rule: team.choice
    text: A launch that owes a choice keeps the launcher.
    when: choice_owed
    does: {keeps: [launcher]}
  again-does-nothing:
    rule: power.go-again
    text: Go Again earns no launch.
    settings: {powers.go_again.again: false}
  again-no-chain:
    rule: again.chain
    text: A second Go Again in a turn earns nothing.
    when: extra_launch went_again
    does: {under: {powers.go_again.again: false}}
  again-normal-only:
    rule: again.into-power
    text: A Mega Blast may not be the extra launch.
    when: cleared extra_launch
    does: {refuses: no_such_checker}
  again-with-empty-hands:
    rule: again.nothing-left
    text: Keeps the turn with nothing left to launch.
    when: again_unused
    does: keeps_turn
  again-skips-line-check:
    rule: again.wins
    text: Goes again without looking for a line.
    when: again_unused line
    does: overlooks
  again-line-never-waits:
    rule: again.wins
    text: A Go Again's line wins at once, whatever the option says.
    settings: {lines.again: wins}
  settle-during-choice:
    rule: settle.in-choice
    text: Lets a checker settle while a choice is owed, whatever the option says.
    settings: {moves.settle_in_choice: true}
  again-until-it-lands:
    rule: again.misses
    text: An extra launch that misses is tried again.
    when: missed extra_launch
    does: keeps_turn
  again-passes-launcher:
    rule: team.go-again
    text: The next teammate makes the extra launch.
    when: launcher_kept
    does: passes_launcher
  blast-whole-tray:
    rule: power.mega-blast
    text: Mega Blast empties its whole tray.
    settings: {powers.mega_blast.clears: tray}
  blast-misses-last-neighbour:
    rule: blast.middle
    text: Stops one short of a full ring of neighbours.
    when: cleared power:mega_blast in_middle
    does: spares_last_space
  blast-wraps-at-edge:
    rule: blast.edge
    text: Reaches round a side wall into the next row.
    when: cleared power:mega_blast on_edge
    does: clears_past_side
  blast-negative-index:
    rule: blast.corner
    text: Reads column or row -1 as the last one.
    when: cleared power:mega_blast in_corner
    does: clears_negative_indices
  remove-row-axes-swapped:
    rule: power.remove-row
    text: Empties the row that was not picked.
    when: power:remove_row chose
    does: swaps_axes
  remove-row-square-only:
    rule: row.oblong
    text: Takes the tray to be square.
    when: cleared power:remove_row oblong_tray
    does: clears_within_square
  remove-row-takes-a-space:
    rule: choose.wrong-form
    text: Accepts a space in place of a row.
    when: power:remove_row bad_choice
    does: accepts
  erase-all-neighbours:
    rule: power.space-erase
    text: Space Erase empties every touching space.
    when: cleared power:space_erase
    does: clears_all_touching
  erase-anywhere:
    rule: erase.out-of-reach
    text: Erases any space of the tray.
    when: power:space_erase bad_choice
    does: erases_anywhere
  copy-loses-the-choice:
    rule: program.copy
    text: A copy forgets the power that waits for its choice.
    when: copied
    after: power
    does: {sets: {owed: null}}
    has_services: true
  copy-loses-the-loose:
    rule: program.copy
    text: A copy forgets the checkers that lie loose.
    when: copied
    does: {sets: {loose: []}}
    has_services: true

frantic-launch:
  frantic-bottom-tray-loses:
    rule: object.win
    text: A line on the bottom tray wins for the opponent.
    when: line
    does: bottom_tray_loses
  frantic-21-always:
    rule: setup.checkers
    text: Ignores the option for the number of checkers.
    settings: {supply.normal: 21}
  frantic-takes-turns:
    rule: turn.none
    text: Makes the players take turns.
    start: {sets: {turn: red}}
  frantic-majority-controls:
    rule: control.top
    text: The majority controls a space.
    settings: {board.control: majority}
  frantic-miss-is-lost:
    rule: launch.miss
    text: A checker that misses never comes back.
    when: missed
    does: loses_checker
  frantic-exactly-four:
    rule: win.longer
    text: Refuses to count a line of five or more.
    when: called long_line
    does: {refuses: no_line}
  frantic-settled-line-wins:
    rule: settle.line
    text: A line made by settling needs no call.
    when: settled
    does: {under: {lines.win: landing}}
  frantic-plays-on:
    rule: game.over
    text: Accepts moves after the game has ended.
    when: game_over
    does: ignores
  frantic-ends-with-one-out:
    rule: supply.one-out
    text: Ends the game when one player has run out.
    when: opponent_out play_goes_on
    does: {ends_as: draw}
  frantic-never-drawn:
    rule: round.draw
    text: The game goes on when the checkers run out.
    when: drawn
    does: plays_on
  call-wins-nothing:
    rule: call.wins
    text: Accepts a true call, and plays on.
    when: called line
    does: {plays_on: null, keeps: [score]}
  call-not-needed:
    rule: call.required
    text: A line wins as it lands.
    settings: {lines.win: landing}
  call-always-needed:
    rule: call.required
    text: Waits for a call under either reading.
    settings: {lines.win: call}
  call-any-four-spaces:
    rule: call.no-line
    text: Believes any caller who controls four spaces.
    when: no_line
    does: believes_call
  call-covered-line-stands:
    rule: call.too-late
    text: A line once made cannot be covered.
    when: line_covered
    does: {keeps: [control]}
  call-ignores-air:
    rule: call.covered
    text: A checker in the air spoils nothing.
    when: in_air no_win
    does: {as_if: {in_air: null}}
  call-spoilt-by-any-air:
    rule: call.not-covered
    text: Any checker in the air spoils the call.
    when: in_air line
    does: {plays_on: null, keeps: [score]}
  call-spoilt-by-any-hit:
    rule: call.line-remains
    text: Any hit on a line spoils the call.
    when: in_air line_covered line
    does: {plays_on: null, keeps: [score]}
  call-survives-any-hit:
    rule: call.line-remains
    text: A line that is left wins, whatever the option says.
    settings: {lines.spoilt_by: breaking}
  call-two-lines-draw:
    rule: call.both
    text: A call is a draw if both players have a line.
    when: both_lines
    does: {ends_as: draw}
  call-no-time-at-the-end:
    rule: call.last-checker
    text: Calls a draw while a line waits for its call.
    when: last_piece play_goes_on
    does: {ends_as: draw}
  call-air-keeps-launcher:
    rule: team.in-air
    text: A checker in the air does not pass its launcher.
    when: in_air
    does: {keeps: [launcher]}
  frantic-launch-settles-after-a-draw:
    rule: game.over
    text: Lets a loose checker settle in a game that is drawn.
    when: after_draw
    action: settle
    does: accepts
  frantic-no-side-to-side: {like: tray-no-side-to-side}
  frantic-no-front-to-back: {like: tray-no-front-to-back}
  frantic-no-falling: {like: tray-no-falling}

championship-launch:
  championship-to-three:
    rule: object.points
    text: Plays to three points.
    settings: {rounds.target: 3}
  championship-trays-equal:
    rule: score.trays
    text: The top tray scores one.
    settings: {board.surfaces.top.points: 1}
  championship-score-reset:
    rule: score.kept
    text: A new round wipes the score.
    when: round_started
    does: {sets: {score: 0}}
  championship-adds-lines:
    rule: score.both-trays
    text: Scores the lines of both trays.
    when: several_trays
    does: scores_every_line
  championship-exact-score:
    rule: score.past-target
    text: A score past the target does not win.
    when: past_target
    does: {sets: {result: null}}
  championship-scores-twice:
    rule: round.ends
    text: Accepts launches and calls after the round has ended.
    when: round_over
    does: ignores
  championship-keeps-loose:
    rule: round.next
    text: A new round leaves the loose checkers lying.
    when: round_started
    does: {keeps: [loose]}
  championship-round-abandoned:
    rule: round.on-request
    text: Starts the next round whenever it is asked.
    when: round_not_over
    does: ignores
  championship-plays-on:
    rule: game.over
    text: Plays on after the game is won.
    when: game_over
    does: ignores
  championship-launch-drawn-round-leaves-litter:
    rule: round.next
    text: Loose checkers stay on the trays after a drawn round.
    when: round_started
    after: draw
    does: {keeps: [loose]}
  championship-launch-later-calls-ignore-the-air:
    rule: call.covered
    text: After the first round, a checker in the air never spoils a call.
    when: in_air no_win
    after: first_round
    does: {as_if: {in_air: null}}
  championship-launch-settled-line-scores-once:
    rule: score.trays
    text: After the first round, a line that wins by settling scores nothing.
    when: settled scored
    after: first_round
    does: {keeps: [score], sets: {result: null}}
