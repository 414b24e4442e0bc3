# Some lines of the mechanics matter only under settings that no shipped edition or recipe has.
# mutation.py plays these editions too, so that such lines are held to the same limits.
edition: shapes
extends: power-launch
rules:
  - id: house.shapes
    text: There is a power for each shape that needs no choice.
    sets:
      supply: {row: 1, column: 1, cross: 1, tray: 1}
      powers:
        row: {clears: row}
        column: {clears: column}
        cross: {clears: cross, again: true}
        tray: {clears: tray}
---
edition: free-choices
extends: championship-launch
rules:
  - id: house.choices
    text: Powers wait for a choice in a game without turns, which is won by two clear points.
    sets:
      supply: {axis: 2, erase: 2}
      powers: {axis: {clears: axis, again: true}, erase: {clears: one_touching}}
      rounds: {lead: 2}
---
edition: most-rings
extends: cylinder
rules:
  - id: house.most
    text: The most lines win, where a line may be a ring or a square.
    sets: {lines: {win: most, squares: true}}
---
edition: short-spin
extends: spin
removes: [program.copy]
rules:
  - id: house.short
    text: The discs run out, and two columns are barred at first.
    sets: {supply_of: {red: {disc: 7}, yellow: {disc: 9}}, turns: {barred: [a, c]}}
---
edition: short-linetris
extends: classic
rules:
  - id: house.short
    text: A full bottom row is cleared, and the discs can run out.
    sets: {supply_of: {red: {disc: 7}, yellow: {disc: 9}}, board: {clears_bottom_row: true}}
---
edition: short-award
extends: classic
rules:
  - id: house.short
    text: The first turn has three discs. The discs run out before a full grid can be awarded.
    sets:
      supply_of: {red: {disc: 7}, yellow: {disc: 9}}
      draws: {full_board: second}
      turns: {opening: 3}
---
edition: short-load
extends: classic
features: [load]
rules:
  - id: setup.discs
    replaces: setup.discs
    text: The grid begins with two discs, and a loaded position leaves few to play.
    sets: {supply: {disc: 8}, board: {setup: {a: RY}}}
---
edition: starters-match
extends: classic-match
rules:
  - id: house.starter
    text: A turn has two discs. One player starts every game, and is awarded a full grid.
    sets: {turns: {moves: 2}, rounds: {starter: same}, draws: {full_board: starter}}
---
edition: short-swap
extends: swap
rules:
  - id: house.short
    text: The discs run out, so it matters that a swapped one goes back to its owner.
    sets: {supply_of: {red: {disc: 7}, yellow: {disc: 9}}}
---
edition: barred-pops
extends: popout
rules:
  - id: house.barred
    text: The first move may be a pop, which lifts the bar as a drop would.
    sets: {board: {setup: {d: R, e: Y}}, turns: {barred: [a, c]}}
