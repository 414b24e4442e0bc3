// This is a game for the page driver's tests. The body's `data-habits` says how it looks, how it
// behaves, and which bugs it has. With no habits it is a plain, right game made of divs.

const habits = new Set(document.body.dataset.habits.split(" "));
const has = (habit) => habits.has(habit);
const COLUMNS = has("wide") ? 8 : 7;
const ROWS = has("low") ? 5 : 6;
const PITCH = 60;
const COLOURS = ["white", "#d33", has("one-colour") ? "#d33" : "gold"];
const STEPS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

let names = ["", "Red", "Yellow"];
if (has("numbers")) names = ["", "Player 1", "Player 2"];
if (has("prompts")) names = ["", prompt("First player's name?"), prompt("Second player's name?")];
const scores = [0, 0, 0];
let stacks = [];
let turn = 1;
let isOver = false;
let isFalling = false;
let hasComputer = has("computer");
let preview = null;
let turnTimer = null;
let caption = "";

function add(parent, tag, style = "", text = "") {
  const isShape = ["svg", "circle"].includes(tag);
  const space = isShape ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = parent.appendChild(document.createElementNS(space, tag));
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

const main = add(document.body, "main", "margin: 30px");
const message = add(main, "h2");
const status = add(main, "p");
const tally = add(main, "p");
const board = add(main, "div", `position: relative; width: ${COLUMNS * PITCH}px`);
const again = add(main, "button", has("again") ? "" : "display: none", "Play again");

// The ways to draw the board

function ownerAt(column, row) {
  return stacks[column]?.[row] ?? 0;
}

function colourAt(column, row) {
  const isPreviewed = preview === column && row === stacks[column].length;
  return COLOURS[isPreviewed ? turn : ownerAt(column, row)];
}

function listen(element, column, row) {
  element.addEventListener("click", () => click(column, row));
  if (!has("preview")) return;
  element.addEventListener("mouseenter", () => showPreview(column));
  element.addEventListener("mouseleave", () => showPreview(null));
}

function showPreview(column) {
  preview = column;
  draw();
}

/** Make an element for each cell, the top row first, and return the function that paints them. */
function withCells(makeCell, paint) {
  const cells = [];
  for (let row = ROWS - 1; row >= 0; row--) {
    for (let column = 0; column < COLUMNS; column++)
      cells.push([makeCell(column, row), column, row]);
  }
  return () => cells.forEach(([cell, column, row]) => paint(cell, column, row));
}

function divs() {
  if (has("buttons")) {
    const bar = add(board, "div", "display: flex");
    for (let column = 0; column < COLUMNS; column++)
      listen(add(bar, "button", "flex: 1", "v"), column);
  }
  const grid = add(board, "div", "display: flex; flex-wrap: wrap; background: navy");
  const disc = "width: 50px; height: 50px; margin: 5px; border-radius: 50%";
  const paint = withCells(
    (column, row) => {
      const cell = add(grid, "div", disc);
      if (!has("buttons")) listen(cell, column, row);
      return cell;
    },
    (cell, column, row) => (cell.style.background = colourAt(column, row)),
  );
  if (has("feet")) for (let foot = 0; foot < COLUMNS; foot++) add(grid, "div", disc);
  return paint;
}

function table() {
  const rows = add(board, "table");
  const square = "width: 52px; height: 52px; border: 1px solid; font-size: 30px";
  const header = add(rows, "tr");
  for (let column = 0; column < COLUMNS; column++) listen(add(header, "td", square), column);
  return withCells(
    (column) => add(column === 0 ? add(rows, "tr") : rows.lastChild, "td", square),
    (cell, column, row) => (cell.textContent = ["", "X", "O"][ownerAt(column, row)]),
  );
}

function svg() {
  const picture = add(board, "svg", `width: 100%; height: ${ROWS * PITCH}px; background: navy`);
  return withCells(
    (column, row) => {
      const place = `cx: ${(column + 0.5) * PITCH}px; cy: ${(ROWS - row - 0.5) * PITCH}px; r: 25px`;
      const circle = add(picture, "circle", place);
      listen(circle, column, row);
      return circle;
    },
    (circle, column, row) => circle.setAttribute("fill", colourAt(column, row)),
  );
}

function canvas() {
  const element = Object.assign(add(board, "canvas"), {
    width: COLUMNS * PITCH,
    height: ROWS * PITCH + 40,
  });
  const context = element.getContext("2d");
  element.addEventListener("click", (event) => click(Math.floor(event.offsetX / PITCH)));
  const paintCells = withCells(
    () => null,
    (_, column, row) => {
      context.fillStyle = colourAt(column, row);
      context.beginPath();
      context.arc((column + 0.5) * PITCH, (ROWS - row - 0.5) * PITCH, 25, 0, 2 * Math.PI);
      context.fill();
    },
  );
  return () => {
    context.fillStyle = "navy";
    context.fillRect(0, 0, element.width, element.height);
    paintCells();
    context.fillText(caption, 10, element.height - 10);
  };
}

/** This board has no element for an empty cell, only a pattern of holes. */
function pattern() {
  const holes = `background: radial-gradient(white 24px, navy 25px) 0 0 / ${PITCH}px ${PITCH}px`;
  const layer = add(board, "div", `height: ${ROWS * PITCH}px; ${holes}`);
  layer.addEventListener("click", (event) => click(Math.floor(event.offsetX / PITCH)));
  return () => {
    layer.replaceChildren();
    for (const [column, stack] of stacks.entries()) {
      for (const [row, owner] of stack.entries()) {
        const place = `position: absolute; left: ${column * PITCH + 5}px; bottom: ${row * PITCH + 5}px`;
        add(
          layer,
          "div",
          `${place}; padding: 25px; pointer-events: none; background: ${COLOURS[owner]}`,
        );
      }
    }
  };
}

const paintBoard = ([table, svg, canvas, pattern].find((way) => has(way.name)) ?? divs)();

function draw() {
  paintBoard();
  if (!has("no-status")) status.textContent = `${names[turn]} to move`;
  if (has("scores"))
    tally.textContent = `${names[1]} wins: ${scores[1]}, ${names[2]} wins: ${scores[2]}`;
}

// The rules

function hasLine(owner) {
  for (let column = 0; column < COLUMNS; column++) {
    for (let row = 0; row < ROWS; row++) {
      for (const [across, up] of STEPS) {
        if (has("misses-one-line") && column === 2 && row === 4 && up === -1) continue;
        if (has("misses-rows") && up === 0) continue;
        if ([0, 1, 2, 3].every((n) => ownerAt(column + n * across, row + n * up) === owner))
          return true;
      }
    }
  }
  return false;
}

function click(column, row) {
  if (isOver || isFalling) return;
  if (has("landing-only") && row !== stacks[column].length) return;
  if (stacks[column].length >= ROWS && !has("floats")) {
    if (has("loops")) for (;;);
    if (has("full-costs-turn")) turn = 3 - turn;
    if (has("alerts")) alert("That column is full.");
    return;
  }
  if (has("opens-windows")) {
    window.open(location.href);
    Object.assign(add(main, "a"), { href: "about:blank", target: "_blank" }).click();
  }
  isFalling = has("falls");
  if (has("falls")) board.animate({ opacity: [0.9, 1] }, 300).onfinish = () => fall(column, 8);
  else land(column, row);
}

function fall(column, frames) {
  if (frames) setTimeout(() => fall(column, frames - 1), 50);
  else land(column);
}

function land(column, row) {
  isFalling = false;
  stacks[column][has("floats") ? row : stacks[column].length] = turn;
  const mover = turn;
  turn = 3 - turn;
  draw();
  const discs = stacks.flat().length;
  const isFull = discs === ROWS * COLUMNS;
  if (has("leaves") && discs === 12) location.href = document.body.dataset.elsewhere;
  if (has("reloads-midway") && discs === 12) location.reload();
  if (has("saves")) localStorage.setItem("game", JSON.stringify({ stacks, turn }));
  if (has("throws") && isFull) stacks[COLUMNS].push(mover);
  if (isFull && has("flashes-draw")) say("Draw");

  if (isFull && has("last-disc-draws")) end(0);
  else if (hasLine(mover)) end(has("wrong-winner") ? turn : mover);
  else if (isFull && !has("no-draw")) end(0);
  else if (hasComputer && turn === 2)
    setTimeout(() => land(stacks.findIndex((stack) => stack.length < ROWS)), 700);
  clearTimeout(turnTimer);
  if (has("turn-timer") && !isOver) turnTimer = setTimeout(() => end(mover), 15_000);
}

function end(winner) {
  isOver = !has("plays-on");
  scores[winner] += 1;
  let text = winner ? `${names[winner]} wins!` : "It's a draw.";
  if (has("finnish")) text = winner ? `${names[winner]} voitti` : "Tasapeli";
  if (has("library")) window.celebrate();
  if (has("flashes-draw")) setTimeout(() => say(text), 500);
  else if (!has("silent")) say(text);
  if (has("paints-over") && winner) stacks = stacks.map(() => Array(ROWS).fill(winner));
  if (has("hides")) board.style.display = "none";
  if (has("reloads-at-end")) location.reload();
  if (has("reloads-later")) setTimeout(() => location.reload(), 1000);
  if (has("clears-later")) setTimeout(() => again.click(), 2000);
  draw();
}

function say(text) {
  if (has("alerts")) alert(text);
  else if (has("canvas")) caption = text;
  else message.textContent = text;
}

function newGame() {
  stacks = Array.from({ length: COLUMNS }, () => []);
  turn = has("lot") && Math.random() < 0.5 ? 2 : 1;
  caption = message.textContent = board.style.display = "";
  draw();
}

again.addEventListener("click", () => {
  if (!has("stays-over")) isOver = false;
  newGame();
});

newGame();
if (localStorage.getItem("game")) ({ stacks, turn } = JSON.parse(localStorage.getItem("game")));

if (has("menu") || has("odd-menu")) {
  const menu = add(
    document.body,
    "div",
    "position: fixed; inset: 0; padding: 20px; background: white",
  );
  const fields = has("fields") ? [add(menu, "input"), add(menu, "input")] : [];
  for (const field of fields) field.placeholder = "Name";
  const labels = has("menu") ? ["Play the computer", "Two players"] : ["Yksin", "Kaksin"];
  for (const label of labels) {
    add(menu, "button", "", label).addEventListener("click", () => {
      if (fields.some((field) => !field.value)) return;
      if (fields.length) names = ["", ...fields.map((field) => field.value)];
      hasComputer = label === labels[0];
      menu.remove();
      draw();
    });
  }
}
