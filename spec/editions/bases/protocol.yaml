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
