// Maps, game files, scripts and recordings.
#include "content/io/files.hpp"

#include "cli/guess/guess.hpp"
#include "cli/review/review.hpp"
#include "cli/script.hpp"
#include "cli/svg.hpp"
#include "fuzz/inspect.hpp"
#include "fuzz/target.hpp"
#include "net/codec/recording_file.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"
#include "tilewire/v1/recording.pb.h"

namespace tilewire::test::fuzz {
namespace {

constexpr int ticks = 12;

const Rows& rows() {
  static const Rows rows{"..........", "..........", ".\"\".o.==..", "#../\\....#", "##^#####.#"};
  return rows;
}

const Scratch& folder() {
  static const Scratch scratch;
  static const std::string map = scratch.write("map.tmx", tmx(rows()));
  return scratch;
}

Inputs files(std::initializer_list<const char*> names) {
  Inputs texts;
  for (const char* name : names) texts.push_back(content::read_file(source_file(name)));
  return texts;
}

GamePtr compile(const std::string& toml) { return content::compile_game(toml, folder().path("game.toml")); }

/// The shipped modes' rules would be refused as unknown by a mode without any.
match::MatchState::Setup without_rules(const GamePtr& game) {
  return {game, {"", [game](Settings& rules) {
                   for (const content::ConfigNode& entry : game->rules) rules.has(entry.key);
                   return std::make_unique<Mode>();
                 }}};
}

void check_and_play(const GamePtr& compiled) {
  cli::review(*compiled);
  cli::draw_svg(*compiled);
  match::MatchState state(without_rules(compiled), {});
  for (const sim::KindIndex kind : compiled->player_kinds) {
    const Input input{.move = {1, 0}, .aim = {1, 1}, .buttons = ~Buttons{}};
    state.roster().set_input(state.join({.kind = kind}),
                             sim::Command::from(input).sanitized(compiled->def().buttons.size()));
  }
  for (int tick = 0; tick < ticks; ++tick) state.tick();
}

void run_map(const std::string& input) {
  const std::string name = input.starts_with('{') ? "input.json" : "input.tmx";
  const content::tiled::Map map = content::tiled::read_map(folder().write(name, input));
  check_and_play(compile(cli::guess_game(map, name, folder().path("game.toml"))));
}

Inputs map_seeds() {
  Inputs seeds = files({"tests/fixtures/everything.tmx", "tests/fixtures/everything.json"});
  seeds.push_back(tmx(rows()));
  seeds.emplace_back(R"(<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilecount="2"/><layer name="collision"><data encoding="base64" compression="zlib">
    <chunk x="-2" y="0" width="2" height="1">eJxjZGBgYARiAAAUAAM=</chunk></data></layer></map>)");
  seeds.emplace_back(R"(<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilecount="2"/><layer name="collision"><data encoding="base64">
    <chunk x="-2" y="0" width="2" height="1">AQAAAAEAAAA=</chunk></data></layer></map>)");
  return seeds;
}

void run_game(const std::string& input) { check_and_play(compile(input)); }

Inputs game_seeds() {
  Inputs seeds = files({"tests/fuzz/game.toml"});
  seeds.push_back(std::string("map = 'map.tmx'\ntick_rate = 30\nsnapshot_rate = 15") + tank_game +
                  tank_tiles);
  seeds.emplace_back(R"(map = "map.tmx"
    tiles.some = { gids = [1, 8], layers = ["ground"], region = [0, 0, 5, 5], category = 2, contacts = -1 }
    kinds.ball = { circle = 0.5, category = 0x04, collides = -1, group = -3, mass = 2, damping = 1, reports_edge = true }
    bodies = [{ kind = "ball", at = [2, 2], velocity = [9, 30], angle = 45, density = 3 }])");
  return seeds;
}

void run_script(const std::string& input) {
  cli::Script script(input, "script", *game());
  match::MatchState state(without_rules(game()), {});
  for (int tick = 0; tick < ticks; ++tick) {
    script.run(state);
    state.tick();
  }
}

Inputs script_seeds() {
  return {R"({"tick":1,"join":1,"team":"red","at":[2,1],"kind":"hero","name":"ada"}
{"tick":1,"player":1,"move":[1,0],"aim":[0,-1],"buttons":["jump","fire"]}
{"tick":2,"tag":1,"set":{"collides":["wall"],"group":-1,"team":"blue","velocity":[3,1],"at":[5,1],"angle":3}}
{"tick":3,"tag":2,"set":{"body":"dynamic"}}
{"tick":4,"tag":1,"remove":true}
{"tick":9,"leave":1})"};
}

void replay(const std::string& bytes) {
  Replay replay = Replay::open(folder().write("input.twrec", bytes));
  for (const double share : {0.0, 0.6, 0.3}) {
    replay.seek(replay.duration() * share);
    replay.update(replay.duration() / 2);
    inspect(replay);
  }
}

/// The items are a world, and then the blocks. One item alone is the file itself.
void run_recording(const std::string& input) {
  const Inputs items = unpack(input, 8);
  if (items.size() < 2) return replay(items.empty() ? input : items.front());
  v1::RecordingBlock start;
  start.mutable_header()->set_world(net::compress(items[0]));
  std::string bytes = net::recording_start() + net::packed_block(items[1] + start.SerializeAsString());
  for (std::size_t i = 2; i < items.size(); ++i) bytes += net::packed_block(items[i]);
  replay(bytes);
}

Inputs recording_seeds() {
  Rig rig(game(), {.records = true});
  Remote& remote = rig.join();
  remote.wander(1);
  rig.run(1.2s);
  remote.client.leave();
  rig.run(0.1s);
  Inputs items{plain_world()};
  for (std::string_view rest = std::string_view(rig.recording).substr(net::recording_start().size());
       !rest.empty();) {
    const std::size_t size = net::read_big_endian(rest.substr(0, 4));
    items.push_back(net::decompress(rest.substr(4, size), default_max_world_bytes).value());
    rest.remove_prefix(4 + size);
  }
  return {pack(items), pack({rig.recording})};
}

}  // namespace

const GamePtr& game() {
  static const GamePtr compiled = compile(files({"tests/fuzz/game.toml"}).front());
  return compiled;
}

std::vector<Target> file_targets() {
  return {{"map", run_map, map_seeds},
          {"game", run_game, game_seeds},
          {"script", run_script, script_seeds},
          {"recording", run_recording, recording_seeds, true}};
}

}  // namespace tilewire::test::fuzz
