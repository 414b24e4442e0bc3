//! The c4spec engine protocol: one JSON request a line in, one JSON reply a line out.

mod rules;

use std::io;

use serde_json::{json, Value};

use rules::{Game, Outcome, Player, Refusal, COLUMNS, ROWS};

fn main() -> io::Result<()> {
    let mut game = Game::new(Player::Red);
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let mut reply = match request["op"].as_str() {
            Some("hello") => hello(),
            Some("new") => {
                game = Game::new(match request["options"]["first"].as_str() {
                    Some("yellow") => Player::Yellow,
                    _ => Player::Red,
                });
                json!({"ok": true, "state": state(&game)})
            }
            _ => match act(&mut game, &request["action"]) {
                Ok(()) => json!({"ok": true, "state": state(&game)}),
                Err(code) => json!({"ok": false, "error": code, "state": state(&game)}),
            },
        };
        reply["id"] = request["id"].clone();
        // Standard output is flushed at the end of each line, as the protocol needs.
        println!("{reply}");
    }
    Ok(())
}

fn hello() -> Value {
    json!({
        "protocol": 1,
        "name": "rust-starter",
        "version": env!("CARGO_PKG_VERSION"),
        "editions": {"classic": {"first": ["red", "yellow"]}},
    })
}

fn act(game: &mut Game, action: &Value) -> Result<(), &'static str> {
    if action["type"] != "drop" {
        return Err("illegal_action");
    }
    let column = serde_json::from_value(action["column"].clone()).map_err(|_| "bad_column")?;
    game.drop_disc(column).map_err(|refusal| match refusal {
        Refusal::GameOver => "game_over",
        Refusal::BadColumn => "bad_column",
        Refusal::ColumnFull => "column_full",
    })
}

fn state(game: &Game) -> Value {
    let letter = |column, row| match game.disc_at(column, row) {
        Some(Player::Red) => 'R',
        Some(Player::Yellow) => 'Y',
        None => '.',
    };
    let board: Vec<String> = (0..ROWS)
        .rev()
        .map(|row| (0..COLUMNS).map(|column| letter(column, row)).collect())
        .collect();
    let result = game.outcome.map(|outcome| match outcome {
        Outcome::Win(player) => name(player),
        Outcome::Draw => "draw",
    });
    json!({
        "board": board,
        "result": result,
        "turn": name(game.turn),
        "legal": game.legal_columns(),
    })
}

fn name(player: Player) -> &'static str {
    match player {
        Player::Red => "red",
        Player::Yellow => "yellow",
    }
}
