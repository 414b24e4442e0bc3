format: 1
edition: crossfire
extends: power-launch
options:
  crossfire: {default: 1, range: [0, 2]}
rules:
  - id: power.crossfire
    text: Crossfire empties its row and its column, and then you launch again.
    sets:
      supply: {crossfire: {option: crossfire}}
      powers: {crossfire: {clears: cross, again: true}}
    examples:
      - id: crossfire-clears-both-ways
        text: Yellow clears a3 and c1, and keeps the turn.
        options: {crossfire: 1}
        play: red top:a3, yellow top:d4, red top:c1, yellow crossfire top:c3
        expect: {spaces: {top:a3: "", top:c1: "", top:d4: "Y"}, turn: yellow}
  - id: score.top
    replaces: score.top
    text: A line on the top tray scores 3 points.
    sets:
      board: {surfaces: {top: {points: 3}}}
