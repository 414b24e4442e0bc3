package connect4;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** The c4spec engine protocol: one JSON request a line in, one JSON reply a line out. */
public final class Main {
    private static final String HELLO = """
        {
          "protocol": 1,
          "name": "java-starter",
          "version": "0.1.0",
          "editions": {"classic": {"first": ["red", "yellow"]}}
        }""";

    private Game game = new Game(Game.Player.RED);

    public static void main(String[] arguments) throws IOException {
        Main engine = new Main();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            JsonObject request = JsonParser.parseString(line).getAsJsonObject();
            JsonObject reply = switch (request.get("op").getAsString()) {
                case "hello" -> JsonParser.parseString(HELLO).getAsJsonObject();
                case "new" -> engine.start(request.getAsJsonObject("options"));
                default -> engine.act(request.getAsJsonObject("action"));
            };
            reply.add("id", request.get("id"));
            // JsonObject.toString keeps a null `result`, which `new Gson().toJson` would drop.
            System.out.println(reply);
            System.out.flush();
        }
    }

    private JsonObject start(JsonObject options) {
        boolean redStarts = options.get("first").getAsString().equals("red");
        game = new Game(redStarts ? Game.Player.RED : Game.Player.YELLOW);
        return reply(Optional.empty());
    }

    private JsonObject act(JsonObject action) {
        if (!action.get("type").getAsString().equals("drop")) {
            return reply(Optional.of("illegal_action"));
        }
        return reply(game.drop(action.get("column").getAsInt()).map(Main::word));
    }

    private JsonObject reply(Optional<String> error) {
        JsonObject reply = new JsonObject();
        reply.addProperty("ok", error.isEmpty());
        error.ifPresent(code -> reply.addProperty("error", code));
        reply.add("state", state());
        return reply;
    }

    private JsonObject state() {
        JsonArray legal = new JsonArray();
        game.legalColumns().forEach(legal::add);
        JsonObject state = new JsonObject();
        state.add("board", board());
        state.addProperty("result", game.result().map(Main::word).orElse(null));
        state.addProperty("turn", word(game.turn()));
        state.add("legal", legal);
        return state;
    }

    private JsonArray board() {
        JsonArray board = new JsonArray();
        for (int row = Game.ROWS - 1; row >= 0; row--) {
            StringBuilder letters = new StringBuilder();
            for (int column = 0; column < Game.COLUMNS; column++) {
                Game.Player disc = game.discAt(column, row);
                letters.append(disc == null ? '.' : disc.name().charAt(0));
            }
            board.add(letters.toString());
        }
        return board;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
