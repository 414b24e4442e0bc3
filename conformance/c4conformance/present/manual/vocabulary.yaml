# These are the meanings on the vocabulary page that the schema does not give.

keys:
  file.title: The name that readers see.
  file.summary: The game in a sentence or two.
  file.options: What an engine may vary, by name.
  file.rules: New rules, and those that replace inherited ones.
  file.mistakes: The ways in which people and programs commonly go wrong.
  document.title: How the document is cited.
  document.url: Where it can be read.
  option.default: The value that an engine plays unless it declares others.
  option.text: What the option decides.
  option.values: Every value that it may have.
  rule.section: Where the rule stands in the rulebook.
  rule.standing: "[Where it comes from](index.md#where-a-rule-comes-from)."
  rule.source: Needed by an `official` or `secondary` rule.
  rule.examples: Games that show the rule. Each is run as a test, and pictured.
  source.section: The place in that document.
  example.id: Unique in the edition.
  mistake.id: "Permanent: reports use it."
  mistake.title: A heading.
  mistake.text: What goes wrong, and what is right.
  mistake.rules: The ids of the rules that it breaks.
  mistake.examples: The ids of examples that show it.

areas:
  touching: Every space that touches its own.
  one_touching: One touching space, which the player chooses.
  axis: Its row or its column, as the player chooses.
  row: Its row, from side to side.
  column: Its column, from front to back.
  cross: Its row and its column.
  tray: Every other space of its tray.

notation:
  d: A drop.
  red d: A drop that names its player.
  d3: A drop that names its row.
  (-1): A drop into a column that has no letter.
  power anvil d: A Power Checker dropped into a grid.
  pop d: A pop.
  place c4: A disc placed, with no flip.
  place c4 flip c: A disc placed, and a column flipped.
  place (-1;0): "A space that has no name: column, then row, from 0."
  swap: The first disc taken over.
  claim_draw: A draw taken.
  undo: The last disc taken back.
  open_release: The release opened.
  lock_release: The release locked.
  redo: That disc played again.
  load 7/7/7/7/3Y3/3R3 red: "A position: rows from the top, gaps counted, then the turn."
  suggest: A move asked for.
  copy: The game copied.
  another: A second game started.
  switch: The two games exchanged.
  red top:b2: A normal checker lands in a space.
  red mega_blast top:loose: A checker of another kind lies loose.
  yellow/1 miss: Teammate 1 misses.
  red choose b3: A space chosen for a power.
  red choose side_to_side: An axis chosen for a power.
  red settle top:a1: A loose checker falls in. Its kind may follow `settle`.
  red call: A call.
  red call top:b2: A call, with an opposing checker in the air.
  next_round: The next round.

aspects:
  board: The pieces in `board` or `trays`.
  result: The result of the whole game or match.
