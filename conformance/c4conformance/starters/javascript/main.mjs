// The c4spec engine protocol: one JSON request a line in, one JSON reply a line out.

import { createInterface } from "node:readline";

import { COLUMNS, Game, ROWS } from "./rules.mjs";

const HELLO = {
  protocol: 1,
  name: "javascript-starter",
  version: "0.1.0",
  editions: { classic: { first: ["red", "yellow"] } },
};
const LETTERS = { red: "R", yellow: "Y" };

function state(game) {
  const board = [];
  for (let row = ROWS - 1; row >= 0; row--) {
    let letters = "";
    for (let column = 0; column < COLUMNS; column++) {
      letters += LETTERS[game.discAt(column, row)] ?? ".";
    }
    board.push(letters);
  }
  return { board, result: game.result, turn: game.turn, legal: game.legalColumns() };
}

function act(game, action) {
  const error = action.type === "drop" ? game.drop(action.column) : "illegal_action";
  return error ? { ok: false, error, state: state(game) } : { ok: true, state: state(game) };
}

let game = new Game("red");
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  let reply;
  if (request.op === "hello") {
    reply = HELLO;
  } else if (request.op === "new") {
    game = new Game(request.options.first);
    reply = { ok: true, state: state(game) };
  } else {
    reply = act(game, request.action);
  }
  console.log(JSON.stringify({ id: request.id, ...reply }));
}
