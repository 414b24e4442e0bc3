format: c4spec-fixtures
version: 1
cases:
  - id: "power-launch/0799edf7b9f9"
    description: "Command line: 1 action, and play goes on."
    edition: "power-launch"
    rules: ["checker.normal", "control.majority", "launch.checker", "object.points", "protocol.fields", "protocol.new-game", "protocol.orientation", "protocol.reply", "round.draw", "round.on-request", "score.kept", "setup.any-powers", "setup.checkers", "setup.first", "setup.powers", "setup.score", "setup.size", "setup.trays", "team.sides", "turn.alternate", "win.unbroken"]
    mistakes: ["gap-or-corner"]
    needs: {level: "play", options: {}, features: []}
    options: {columns: 5, rows: 5, normal: 17, diagonals: true, red_team: 1, yellow_team: 1, first: "red", go_again: 1, mega_blast: 1, remove_row: 1, space_erase: 1, touching: "eight", line_check: "after_power"}
    line: 4
    any_stack_order: true
    start: {trays: {top: [["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""]], bottom: [["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""]]}, score: {red: 0, yellow: 0}, round_result: null, result: null, turn: "red", round: 1, pending: null, control: {top: [".....", ".....", ".....", ".....", "....."], bottom: [".....", ".....", ".....", ".....", "....."]}, supply: {red: {normal: 17, go_again: 1, mega_blast: 1, remove_row: 1, space_erase: 1}, yellow: {normal: 17, go_again: 1, mega_blast: 1, remove_row: 1, space_erase: 1}}, loose: [], removed: {red: 0, yellow: 0}, launcher: {red: 0, yellow: 0}}
    steps:
      - {action: {type: "launch", player: "red", checker: "normal", tray: "top", space: [0, 0]}, ok: true, changes: {trays: {top: [["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["", "", "", "", ""], ["R", "", "", "", ""]]}, turn: "yellow", control: {top: [".....", ".....", ".....", ".....", "R...."]}, supply: {red: {normal: 16}}}}
