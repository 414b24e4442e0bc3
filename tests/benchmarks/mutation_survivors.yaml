# These are the mechanical mutants that no profile catches, with the reasons. See mutation.py.
# A language model read each one and wrote its reason. A mutant in code that only reports events
# is recognised from its source, and needs no entry.

# No reply runs these functions, so each pattern stands for all of a function's mutants.
# The benchmark fails if a case runs one.
outside:
  - reason: >-
      It puts an action into words, for a report or the manual.
    ids: |
      *.describe
      action.mover_name
      launch._checker_name
      launch.landing_in_words
      launch.teammate_name
  - reason: >-
      It helps to make or vary a case, which is complete before an engine sees it.
    ids: |
      *.mapped
      action.BaseAction.target
      launch.teammate
      load.load_of
  - reason: >-
      It lists moves for the search. A reply lists moves only after `suggest`, which no edition with
      this action has.
    ids: |
      call.Call.candidates
      choose.Choose.candidates
      launch.Launch.candidates
      launch.Settle.candidates
      launch.landing_places
      place.Place.candidates
      power_drops.DropPower.candidates
  - reason: >-
      It serves only a remark, which is an event.
    ids: |
      line_shapes.is_wrapped

# These mutants give the same replies as the reference, in any game.
equivalent:
  - reason: >-
      It changes only which events are reported, or a flag that only a remark reads.
    ids: |
      base.Mechanic.end_round: if result {== => !=} "draw":
      base.Mechanic.end_round: if { => not} result == "draw
      keeping._offer_pop: (Event.POPS_AGAIN if player {== => !=} step.mover else Event.TURN_PASSED)
      keeping._offer_pop: step.events.append(Event.POPS_AGAIN if { => not} player == step.mover else
      swap.Swapping.play_swap: ), swapped={True => False})
  - reason: >-
      The grid has one kind of disc, so the last kind is the first.
    ids: |
      pieces.resupply: ) if kind else {0 => -1}] += change
      keeping.Keeping.play_pop: mover, step.state.game.kinds[{0 => -1}], action.column)
  - reason: >-
      No row, column, distance or remainder is below 0, so the new test says the same.
    ids: |
      openings.ends_turn: and after_first_turn % rules.moves {== => <=} 0
      power_drops.PowerDrops.check_choose: space[1] {> => !=} 0:
      tray_powers._SHAPES: , up: across {== => <=} 0 or up ==
      tray_powers._SHAPES: , up: across {== => <=} 0,
      tray_powers._SHAPES: , up: up {== => <=} 0,
      tray_powers._SHAPES: == 0 or up {== => <=} 0,
  - reason: >-
      The number is at least 1, so the new test says the same.
    ids: |
      forfeit.Forfeits.penalise: len(step.errors) {== => <=} 1 and forfeits(
      launch.Launching.pass_launcher: if size {== => <=} 1:
      rounds._judge_match: if rules.lead {> => !=} 1 and lead(
  - reason: >-
      A free row is never past the one above the top, nor below the lowest free row of the grid.
    ids: |
      drop.Dropping.check_drop: if row {== => >=} state.game.layout.rows:
      keeping.Keeping.check_disc: state, column) {> => !=} lowest_free_row:
      power_drops.PowerDrops.check_drop_power: state, action.column) {== => >=} layout.rows and not power.enters_full
      power_drops._fate_of_power: state, n) {< => !=} layout.rows]
      power_drops.makes_line: state, column) {== => >=} layout.rows:
  - reason: >-
      A horizontal line is never longer than its row.
    ids: |
      line_shapes.unrolled: len(line.spaces) {== => >=} game.layout.columns
  - reason: >-
      In a full column, or in column -1, the landing index is negative, so it is in no line, and the
      answer is still no.
    ids: |
      power_drops.makes_line: if not {0 => -1} <= column < layout.columns
      power_drops.makes_line: state, column) {== => >} layout.rows:
  - reason: >-
      A lone player's launcher goes from 0 to (0 + 1) % 1, which is 0.
    ids: |
      launch.Launching.pass_launcher: if size == {1 => 0}:
      launch.Launching.pass_launcher: if size {== => <} 1:
      launch.Launching.pass_launcher: {return => pass}
  - reason: >-
      There is just one error here, so the last is the first.
    ids: |
      forfeit.Forfeits.penalise: step.action, step.errors[{0 => -1}]):
  - reason: >-
      The two sequences always have the same length.
    ids: |
      pieces.remove_disc: ], strict={True => False})))
      place.Placing.play_place: upside_down, strict={True => False})))
  - reason: >-
      A tie has been dealt with before this line, or the leader is not used.
    ids: |
      pieces._majority: R" if red {> => >=} yellow else "Y
      rounds._judge_match: red" if state.red.score {>= => >} state.yellow.score else "yellow
  - reason: >-
      Both players' counts start higher or lower by the same amount.
    ids: |
      endings.MostLines.run_out: dict.fromkeys(PLAYERS, {0 => -1})
      endings.MostLines.run_out: dict.fromkeys(PLAYERS, {0 => 1})
  - reason: >-
      Fewer than 0 games are left only in playing on for a lead, and then an earlier line returns.
    ids: |
      rounds._judge_match: _games_left(state) {== => <=} 0:
  - reason: >-
      The games left are counted only where `best_of` is set.
    ids: |
      rounds._games_left: return (rules.best_of or {0 => -1}) - played
      rounds._games_left: return (rules.best_of or {0 => 1}) - played
  - reason: >-
      A count of occurrences rises by one at a time. If it ends the game, it does so at 3.
    ids: |
      claims.DrawClaims.judge_draw: occurrences(step.state) {>= => ==} REPETITIONS:
      row_clearing.RowClearing.judge_draw: occurrences(step.state) {>= => ==} REPETITIONS:
  - reason: >-
      The game is over, and any count below 3 is no repetition.
    ids: |
      claims.occurrences: return {1 => 0}
      claims.occurrences: return {1 => 2}
  - reason: >-
      The ring is opened at another place where the owner changes, so the runs are the same.
    ids: |
      line_shapes.BentLines.lines_on: owners.rstrip(owners[{0 => -1}])) if
  - reason: >-
      All the spaces of a line are on one tray.
    ids: |
      rounds._points: game.layout.surface(line.spaces[{0 => -1}]) for line
  - reason: >-
      The turn never goes to a player who has no disc, and there is no other move in a game of
      placing.
    ids: |
      place.Placing.check_place: if { => not} state.turn and not has_pieces
      place.Placing.check_place: {refuse(ErrorCode.NO_SUCH_CHECKER) => pass}
  - reason: >-
      Beside Power Checkers in a grid, plain discs are unlimited.
    ids: |
      power_drops.PowerDrops.check_disc: {super().check_disc(state, action, refuse) => pass}
  - reason: >-
      It only widens the search for a line, and no line can stand elsewhere.
    ids: |
      tray_powers.TrayPowers.resolve: {step.near = step.before.pending.index => pass}
  - reason: >-
      The errors change only after the first, which is the one in the reply.
    ids: |
      base.Mechanic.check: {self.check_not_over(state, errors.append) => pass}
      drop.Dropping.check_drop: not None and action.row {< => !=} row:
      power_drops.PowerDrops.check_choose: {refuse(ErrorCode.BAD_CHOICE) => pass}
      services.Undoing.check_redo: {self.check_mover(state, None, refuse) => pass}
  - reason: >-
      Only a square can be shorter than a line must be, and the rest of the test leaves squares out.
    ids: |
      line_shapes.is_long: len(line.spaces) {> => !=} game.settings.lines.length and line.direction !=
  - reason: >-
      A claim has ended the round, so the later phases find nothing to do.
    ids: |
      claims.ClaimDraw.is_move: is_move = {False => True}
  - reason: >-
      Only bars, long turns and the swap read the count of moves, and none goes with keeping discs.
    ids: |
      keeping.Keeping.play_drop: moves_made=state.moves_made + {1 => 0},
      keeping.Keeping.play_drop: moves_made=state.moves_made + {1 => 2},
      keeping.Keeping.play_drop: moves_made=state.moves_made {+ => %} 1,
      keeping.Keeping.play_drop: moves_made=state.moves_made {+ => *} 1,
      keeping.Keeping.play_drop: moves_made=state.moves_made {+ => -} 1,
      keeping.Keeping.play_drop: moves_made=state.moves_made {+ => //} 1,
  - reason: >-
      Beside pops, only a bar reads the count of moves, and it asks only whether that is 0.
    ids: |
      pieces.record_move: moves_made=state.moves_made + {1 => 2}, last_mover=mover
  - reason: >-
      The last mover is read only to put a move into words.
    ids: |
      services.Undoing.play_undo: -1][{1 => 0}] if history else
      services.Undoing.play_undo: =history[-{1 => 0}][1]

# These can give another reply, but only one that the protocol allows.
allowed:
  - reason: >-
      The action is still refused, with another code that applies.
    ids: |
      pop.Popping.check_pop: {self.check_mover(state, action.player, refuse) => pass}
      power_drops.PowerDrops.check_choose: if space is {not => } None and not layout.holds
      power_drops.PowerDrops.check_choose: if { => not} space is not None
      power_drops.PowerDrops.check_choose: {refuse(ErrorCode.BAD_SPACE) => pass}
      power_drops.PowerDrops.check_choose: {self.check_mover(state, action.player, refuse) => pass}
      tray_powers.TrayPowers.check_choose: {refuse(ErrorCode.BAD_SPACE) => pass}
  - reason: >-
      A state lacks an optional field, or has one that the edition does not use. The protocol allows
      both.
    ids: |
      __init__.field_names: {hidden.update(mechanic.hides) => pass}
      tray_powers.TrayPowers.fields: if { => not} Choose.exists(settings)
      tray_powers.TrayPowers.fields: if { => not} any(power.clears for

# These differ only on an action that the protocol promises never to send.
unsent:
  - reason: >-
      It matters only to an undo or a redo while a forfeit stands.
    ids: |
      forfeit.Forfeits.penalise: step.state, forfeited={True => False})
      forfeit.Forfeits.penalise: {step.state = replace(step.state, forfeited=True) => pass}
      services.Undoing.check_undo: {refuse(ErrorCode.GAME_OVER) => pass}
  - reason: >-
      It matters only to an action with several errors, of which one forfeits.
    ids: |
      forfeit.Forfeits.penalise: len(step.errors) {== => >=} 1 and forfeits(
  - reason: >-
      It matters only to a load that the reference refuses.
    ids: |
      load.Loading.check_load: {refuse(ErrorCode.BAD_POSITION) => pass}
      load.Loading.check_load: {refuse(ErrorCode.RELEASE_OPEN) => pass}
      load._MAX_TRIED: _MAX_TRIED = {100_000 => 100001}
      load.way_to: *state.yellow.supply) < {0 => -1}:
      load.way_to: find_lines(state) {or => and} not has_pieces(state
      load.way_to: if NOBODY in discs {or => and} not discs.startswith(given
      load.way_to: if widths {!= => <} [layout.columns] *
      load.way_to: if widths {!= => >} [layout.columns] *
      load.way_to: is_full(state) {or => and} find_lines(state)
      load.way_to: layout.columns] * layout.rows {or => and} "".join(
  - reason: >-
      It matters only to a suggestion when no drop is legal, or to a switch with no game aside.
    ids: |
      services.Suggesting.check_suggest: for error in {min(errors_by_drop, key=len) => []}:
      services.Suggesting.check_suggest: {refuse(error) => pass}
      services.TwoGames.check_switch: {refuse(ErrorCode.NOTHING_ASIDE) => pass}
  - reason: >-
      It matters only to a choice of both an axis and a space or of neither, or to a launch at an
      unknown tray.
    ids: |
      launch.Launching.check_flight: = action.tray is None {and => or} action.space is None
      tray_powers.TrayPowers.check_choose: if action.axis is None {or => and} action.space is not None

# These give the same replies in every edition that the benchmark plays. They could differ
# under settings that none of those has.
other settings:
  - reason: >-
      With one space to a line there would be no second, but every tray edition has lines of four.
    ids: |
      rounds._points: game.layout.surface(line.spaces[{0 => 1}]) for line
  - reason: >-
      Where there is a release, a grid differs from the first only by added discs, whose letters
      sort after a dot. A flip of a prepared disc would show it.
    ids: |
      release.Release.check_open_release: not state.result and state.control {!= => >} self.first_board(state.game)
  - reason: >-
      Pop 10 shows no supply, and fills its grid with exactly the 21 discs of each colour. Any later
      drop is refused in either case, and a count that falls by two from 21 is never 0.
    ids: |
      keeping.Keeping.check_disc: is_filling(state) {or => and} not has_pieces(state
      keeping.Keeping.play_drop: , colour, -{1 => 0}), {step.near
      keeping.Keeping.play_drop: , colour, -{1 => 2}), {step.near
      keeping.Keeping.play_drop: state, colour, {- => }1), {
  - reason: >-
      It matters only where a cleared row shortens a run that was too long, under `lines.exact`.
    ids: |
      row_clearing.RowClearing.resolve: {step.near = None => pass}

# A mutant is put in force after the mechanics have been imported, which is too late for these.
at import:
  - reason: >-
      Written into the source, the change would crash the start of every game.
    ids: |
      base.Mechanic.__init_subclass__: if { => not} cls.enabled_by:

# These can give a wrong reply, and `standard` does not show it.
misses:
  - reason: >-
      The limit is a budget for the reference's search, and no rule of the game. The mutant refuses
      a load that the reference accepts only if that search holds exactly 100,000 positions before
      its last step. No case is known to, but nothing proves that no position does.
    ids: |
      load._MAX_TRIED: _MAX_TRIED = {100_000 => 99999}
