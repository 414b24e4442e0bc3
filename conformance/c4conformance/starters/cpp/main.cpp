// The c4spec engine protocol: one JSON request a line in, one JSON reply a line out.

#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "rules.hpp"

using nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(Player, {{Player::red, "red"}, {Player::yellow, "yellow"}})
NLOHMANN_JSON_SERIALIZE_ENUM(
    Result, {{Result::red, "red"}, {Result::yellow, "yellow"}, {Result::draw, "draw"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Refusal, {{Refusal::game_over, "game_over"},
                                       {Refusal::bad_column, "bad_column"},
                                       {Refusal::column_full, "column_full"}})

constexpr auto hello = R"({
    "protocol": 1,
    "name": "cpp-starter",
    "version": "0.1.0",
    "editions": {"classic": {"first": ["red", "yellow"]}}
})";

json state(const Game& game) {
    json board = json::array();
    for (int row = Game::rows - 1; row >= 0; --row) {
        std::string letters;
        for (int column = 0; column < Game::columns; ++column) {
            const auto disc = game.disc_at(column, row);
            letters += !disc ? '.' : disc == Player::red ? 'R' : 'Y';
        }
        board.push_back(letters);
    }
    return {{"board", board},
            {"result", game.result() ? json(*game.result()) : json(nullptr)},
            {"turn", game.turn()},
            {"legal", game.legal_columns()}};
}

json act(Game& game, const json& action) {
    if (action.at("type") != "drop") {
        return {{"ok", false}, {"error", "illegal_action"}, {"state", state(game)}};
    }
    if (const auto refusal = game.drop(action.at("column").get<int>())) {
        return {{"ok", false}, {"error", *refusal}, {"state", state(game)}};
    }
    return {{"ok", true}, {"state", state(game)}};
}

int main() {
    Game game(Player::red);
    for (std::string line; std::getline(std::cin, line);) {
        const json request = json::parse(line);
        json reply;
        if (request.at("op") == "hello") {
            reply = json::parse(hello);
        } else if (request.at("op") == "new") {
            game = Game(request.at("options").at("first").get<Player>());
            reply = {{"ok", true}, {"state", state(game)}};
        } else {
            reply = act(game, request.at("action"));
        }
        reply["id"] = request.at("id");
        // std::endl flushes. Otherwise the reply could wait in a buffer, and the suite for it.
        std::cout << reply << std::endl;
    }
}
