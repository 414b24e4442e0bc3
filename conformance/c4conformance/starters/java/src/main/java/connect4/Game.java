package connect4;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules of Classic Connect 4. Columns count from the left and rows from the bottom, from 0. */
final class Game {
    enum Player { RED, YELLOW }

    enum Result { RED, YELLOW, DRAW }

    enum Refusal { GAME_OVER, BAD_COLUMN, COLUMN_FULL }

    static final int COLUMNS = 7;
    static final int ROWS = 6;
    private static final int LINE = 4;
    private static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    private final Player[][] discs = new Player[COLUMNS][ROWS];
    private final int[] heights = new int[COLUMNS];
    private Player turn;
    private Result result;

    Game(Player first) {
        turn = first;
    }

    Player turn() {
        return turn;
    }

    Optional<Result> result() {
        return Optional.ofNullable(result);
    }

    /** Whose disc is in a space; null if it is empty or off the grid. */
    Player discAt(int column, int row) {
        boolean onGrid = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
        return onGrid ? discs[column][row] : null;
    }

    List<Integer> legalColumns() {
        List<Integer> legal = new ArrayList<>();
        for (int column = 0; column < COLUMNS; column++) {
            if (result == null && heights[column] < ROWS) {
                legal.add(column);
            }
        }
        return legal;
    }

    /** Plays a disc, or changes nothing and returns the reason. */
    Optional<Refusal> drop(int column) {
        if (result != null) {
            return Optional.of(Refusal.GAME_OVER);
        }
        if (column < 0 || column >= COLUMNS) {
            return Optional.of(Refusal.BAD_COLUMN);
        }
        if (heights[column] == ROWS) {
            return Optional.of(Refusal.COLUMN_FULL);
        }

        int row = heights[column]++;
        discs[column][row] = turn;
        // The line comes first, since the last free space can still win.
        if (makesLine(column, row)) {
            result = turn == Player.RED ? Result.RED : Result.YELLOW;
        } else if (legalColumns().isEmpty()) {
            result = Result.DRAW;
        }
        turn = turn == Player.RED ? Player.YELLOW : Player.RED;
        return Optional.empty();
    }

    private boolean makesLine(int column, int row) {
        for (int[] direction : DIRECTIONS) {
            int right = direction[0];
            int up = direction[1];
            if (1 + run(column, row, right, up) + run(column, row, -right, -up) >= LINE) {
                return true;
            }
        }
        return false;
    }

    /** How many of the mover's discs follow a space in one direction. */
    private int run(int column, int row, int right, int up) {
        int length = 0;
        while (discAt(column + (length + 1) * right, row + (length + 1) * up) == turn) {
            length++;
        }
        return length;
    }
}
