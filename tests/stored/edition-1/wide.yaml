format: 1
edition: wide
extends: classic
rules:
  - id: setup.grid
    replaces: setup.grid
    text: The grid has nine columns of seven spaces.
    sets:
      board: {columns: 9, rows: 7}
  - id: object.line
    replaces: object.line
    text: Five in a line wins.
    sets:
      lines: {length: 5}
    examples:
      - id: five-wins
        text: Red's fifth disc wins.
        play: e e f f g g h h i
        expect: {result: red, lines: [e1-i1]}
