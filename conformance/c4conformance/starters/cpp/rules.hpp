// The rules of Classic Connect 4. Columns count from the left and rows from the bottom, from 0.
#pragma once

#include <array>
#include <optional>
#include <vector>

enum class Player { red, yellow };
enum class Result { red, yellow, draw };
enum class Refusal { game_over, bad_column, column_full };

class Game {
public:
    static constexpr int columns = 7;
    static constexpr int rows = 6;
    static constexpr int line = 4;

    explicit Game(Player first) : turn_(first) {}

    Player turn() const { return turn_; }
    std::optional<Result> result() const { return result_; }

    // Whose disc is in a space; nothing if it is empty or off the grid.
    std::optional<Player> disc_at(int column, int row) const {
        if (column < 0 || column >= columns || row < 0 || row >= height(column)) return {};
        return discs_[column][row];
    }

    std::vector<int> legal_columns() const {
        std::vector<int> legal;
        for (int column = 0; column < columns; ++column) {
            if (!result_ && height(column) < rows) legal.push_back(column);
        }
        return legal;
    }

    // Plays a disc, or changes nothing and returns the reason.
    std::optional<Refusal> drop(int column) {
        if (result_) return Refusal::game_over;
        if (column < 0 || column >= columns) return Refusal::bad_column;
        const int row = height(column);
        if (row == rows) return Refusal::column_full;

        discs_[column].push_back(turn_);
        // The line comes first, since the last free space can still win.
        if (makes_line(column, row)) {
            result_ = turn_ == Player::red ? Result::red : Result::yellow;
        } else if (legal_columns().empty()) {
            result_ = Result::draw;
        }
        turn_ = turn_ == Player::red ? Player::yellow : Player::red;
        return {};
    }

private:
    int height(int column) const { return static_cast<int>(discs_[column].size()); }

    bool makes_line(int column, int row) const {
        constexpr int directions[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
        for (const auto& [right, up] : directions) {
            if (1 + run(column, row, right, up) + run(column, row, -right, -up) >= line) {
                return true;
            }
        }
        return false;
    }

    // How many of the mover's discs follow a space in one direction.
    int run(int column, int row, int right, int up) const {
        int length = 0;
        while (disc_at(column + (length + 1) * right, row + (length + 1) * up) == turn_) ++length;
        return length;
    }

    std::array<std::vector<Player>, columns> discs_;
    Player turn_;
    std::optional<Result> result_;
};
