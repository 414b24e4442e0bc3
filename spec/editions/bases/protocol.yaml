# yaml-language-server: $schema=../../schemas/edition.json
# What holds of every engine, whatever it plays. Every edition extends this file.
format: 1
edition: protocol

rules:
  - id: protocol.reply
    title: Every request gets its reply
    section: programs
    text: >-
      An engine answers each request in time, with one line of JSON that echoes the request's id.
      A crash, a hang or a malformed reply is a failure, never a refusal.
    standing: convention
    reason: Nothing can be judged of an engine that does not answer.
    when: [new, accepted, refused]
    decides: [form]

  - id: protocol.fields
    title: The same fields in every state
    section: programs
    text: >-
      Every state holds the required fields of its edition, each of the right type, and the same
      optional fields as every other state of that edition.
    standing: convention
    reason: A field that comes and goes could go missing just when it is wrong.
    when: [new, accepted, refused]

  - id: protocol.orientation
    title: A board is written as it is seen
    section: programs
    text: >-
      The top or back row comes first, and column 0 is on the left. R is red and Y is yellow,
      whoever is to move.
    standing: convention
    reason: Engines keep their boards in many ways, and must all show them in one.
    when: [dropped, placed, landed]

  - id: protocol.new-game
    title: A new game owes nothing to the last
    section: programs
    text: Starting a game drops the one under way. Nothing that happened before has any effect.
    standing: convention
    reason: One process plays thousands of games, as it would on a server.
    when: [new]
    properties: [fresh-start]

  - id: protocol.refusal
    title: A refused action changes nothing
    section: programs
    text: >-
      After a refusal the game stands exactly as before, and goes on as if the action had not
      been tried. A forfeit alone changes the result.
    standing: convention
    reason: At a table an illegal move is taken back; a program must do the same.
    when: [refused]
    properties: [refusal-changes-nothing, refusal-is-forgotten]

  - id: protocol.error-code
    title: An error code must apply
    section: programs
    text: >-
      An engine need not say why it refuses an action. If it does, the code is one that applies;
      where several do, any of them will serve.
    standing: convention
    reason: Engines test for faults in different orders, and no order is wrong.
    when: [refused]
    decides: [error]

  - id: program.agreement
    title: All that an engine shows agrees
    section: programs
    text: >-
      Whatever else an engine gives its users, such as an observation, a mask of legal moves, a
      reward or a flag for the end, agrees with its board, its result and its own documentation,
      for both players.
    standing: convention
    reason: A learner never sees the board, but only these.
    when: [new, accepted, refused]
    decides: [contradictions]

  - id: program.copy
    title: Copying a game
    section: programs
    text: >-
      An engine may offer to copy its game, by a clone or by saving and restoring it. The copy has
      all that the original had, moves to undo or redo too. Play goes on in the copy, and the
      original is set aside until a switch. Nothing that is done in one changes the other.
    standing: convention
    reason: A search plays on in copies, and a server restores what it has saved.
    sets:
      features: {copy: true}
    when: [copied, switched]
    decides:
      [ok, board, turn, win, draw, result, legal, winning_spaces, release, score, round, control,
       supply, loose, removed, pending, launcher, kept]
    properties: [copy-is-the-same, games-keep-apart]
    examples:
      - id: copy-plays-on
        text: The copy has red's disc, and yellow is to move in it.
        play: d, copy, d
        expect: {spaces: {d1: R, d2: "Y"}, turn: red}
      - id: copy-leaves-the-original
        text: Yellow's disc went into the copy. In the original, it is still to be played.
        play: d, copy, d, switch, d
        expect: {spaces: {d1: R, d2: "Y", d3: ""}, turn: red}
      - id: copy-keeps-the-result
        text: A copy of a game that is won is won too.
        play: b c b c b c b, copy
        expect: {result: red}
      - id: copy-keeps-the-moves
        text: A disc that was played in the original can be taken back in the copy.
        play: c d, copy, undo
        expect: {spaces: {c1: R, d1: ""}, turn: yellow}
      - id: copy-keeps-the-undone
        text: A disc that was taken back in the original can be played again in the copy.
        play: d, undo, copy, redo
        expect: {spaces: {d1: R}}
      - id: copy-keeps-the-starter
        text: Yellow started the game that was copied, so red starts the one after it.
        play: a b a b a b a, open_release, lock_release, b c b c b c b, copy, open_release
        expect: {pieces: 0, turn: red}
      - id: copy-leaves-the-spaces
        text: Yellow's disc was placed in the copy, so the original lacks it.
        play: place c3, copy, place b2, switch
        expect: {spaces: {c3: R, b2: ""}, turn: yellow}
      - id: copy-keeps-the-loose
        text: A checker that lay loose in the original can settle in the copy.
        play: red top:loose, copy, red settle top:a1
        expect: {spaces: {"top:a1": R}}
      - id: copy-keeps-the-choice
        text: A power that waited in the original gets its choice in the copy.
        play: red remove_row top:a1, copy, red choose side_to_side
        expect: {turn: yellow}
      - id: copy-leaves-the-trays
        text: Yellow's checker landed in the copy, so the original lacks it.
        play: red top:a1, copy, yellow top:b2, switch
        expect: {spaces: {"top:a1": R, "top:b2": ""}}

  - id: program.another
    title: Two games at once
    section: programs
    text: >-
      An engine may offer to start a second game, with the options of the first, which is set
      aside. A switch exchanges the two. Nothing that is done in one changes the other. One game
      at most is aside, and the next to be set aside replaces it.
    standing: convention
    reason: A server or a training run has many games under way in one process.
    sets:
      features: {another: true}
    when: [another_started, switched, nothing_aside]
    decides:
      [ok, board, turn, win, draw, result, legal, winning_spaces, release, score, round, control,
       supply, loose, removed, pending, launcher, kept]
    properties: [another-is-new, games-keep-apart]
    examples:
      - id: another-starts-afresh
        text: Red starts the second game too, on a grid of its own.
        play: d, another, d
        expect: {spaces: {d1: R, d2: ""}, turn: yellow}
      - id: another-leaves-the-first
        text: Back in the first game, yellow's disc rests on red's one.
        play: d, another, d d, switch, d
        expect: {spaces: {d1: R, d2: "Y", d3: ""}, turn: red}
      - id: another-leaves-the-spaces
        text: The space that is taken in the first game is free in the second.
        play: place c3, another, place c3, place b2, switch
        expect: {spaces: {c3: R, b2: ""}, turn: yellow}
      - id: another-leaves-the-trays
        text: Back in the first game, the trays hold its own checker alone.
        play: red top:a1, another, red top:b2, switch
        expect: {spaces: {"top:a1": R, "top:b2": ""}}
