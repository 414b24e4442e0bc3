// A Power Launch engine for Node 20. Check it with: c4spec check -- node main.mjs

import { createInterface } from "node:readline";
import { OPTIONS, act, newGame, stateOf } from "./rules.mjs";

let game;

// Nothing is validated, because the suite sends only well-formed requests, and `new` before `act`.
function answer(request) {
  switch (request.op) {
    case "hello":
      return { protocol: 1, name: "Power Launch example", editions: { "power-launch": OPTIONS } };
    case "new":
      game = newGame(request.options);
      return { ok: true, state: stateOf(game) };
    case "act": {
      const error = act(game, request.action);
      const state = stateOf(game);
      return error ? { ok: false, error, state } : { ok: true, state };
    }
    default:
      throw new Error(`unknown op: ${request.op}`);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
