// The rules of Classic Connect 4. Columns count from the left and rows from the bottom, from 0.

export const COLUMNS = 7;
export const ROWS = 6;
const LINE = 4;
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

export class Game {
  constructor(first) {
    this.columns = Array.from({ length: COLUMNS }, () => []);
    this.turn = first;
    this.result = null;
  }

  /** Whose disc is in a space; undefined if it is empty or off the grid. */
  discAt(column, row) {
    return this.columns[column]?.[row];
  }

  legalColumns() {
    if (this.result !== null) return [];
    return [...this.columns.keys()].filter((column) => this.columns[column].length < ROWS);
  }

  /** Plays a disc and returns null, or changes nothing and returns the reason. */
  drop(column) {
    if (this.result !== null) return "game_over";
    if (column < 0 || column >= COLUMNS) return "bad_column";
    const row = this.columns[column].length;
    if (row === ROWS) return "column_full";

    this.columns[column].push(this.turn);
    // The line comes first, since the last free space can still win.
    if (this.#makesLine(column, row)) this.result = this.turn;
    else if (this.legalColumns().length === 0) this.result = "draw";
    this.turn = this.turn === "red" ? "yellow" : "red";
    return null;
  }

  #makesLine(column, row) {
    return DIRECTIONS.some(
      ([right, up]) =>
        1 + this.#run(column, row, right, up) + this.#run(column, row, -right, -up) >= LINE,
    );
  }

  /** How many of the mover's discs follow a space in one direction. */
  #run(column, row, right, up) {
    let length = 0;
    while (this.discAt(column + (length + 1) * right, row + (length + 1) * up) === this.turn) {
      length += 1;
    }
    return length;
  }
}
