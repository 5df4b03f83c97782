// The keys of the game file that say how it looks and sounds, and what a client makes of a bad world.
#include <fmt/core.h>

#include "content/assets.hpp"
#include "net/codec/event_codec.hpp"
#include "net/crypto/crypto.hpp"
#include "net/protocol.hpp"
#include "net/world/world_codec.hpp"
#include "presentation/stage.hpp"
#include "session/kept_worlds.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::test {
namespace {

const char* const dressed_game = R"(title = "Crypt ☠"
  hud = ["health", "match.best"]
  buttons = ["fire", "dash"]
  controls = { dash = ["ShiftLeft", "MouseRight"], fire = "KeyF" }
  sounds = { bang = "boom.wav" }
  [kinds.ball]
  circle = 1
  sprite = "sky.bmp"
  sounds = { spawn = "shot.wav", remove = "bang", ray = "boom.wav" })";

TEST(LookKeys, TheTitleTheHudTheControlsAndTheSoundsReachAClient) {
  const Onlooker seen(Stage().game(dressed_game));
  EXPECT_EQ(seen.art.title(), "Crypt ☠");
  const std::vector<HudValue> hud = seen.art.hud();
  ASSERT_EQ(hud.size(), 2U);
  EXPECT_EQ(std::tuple(hud[0].name, hud[0].of_match, hud[1].name, hud[1].of_match),
            std::tuple("health", false, "best", true));
  const std::vector<ButtonControl> controls = seen.art.controls();
  ASSERT_EQ(controls.size(), 2U);
  EXPECT_EQ(controls[0].button, "dash");
  EXPECT_TRUE(std::ranges::equal(controls[0].keys, Rows{"ShiftLeft", "MouseRight"}));
  EXPECT_TRUE(std::ranges::equal(controls[1].keys, Rows{"KeyF"}));
  const std::vector<SoundFile> sounds = seen.art.sounds();
  ASSERT_EQ(sounds.size(), 2U);
  EXPECT_EQ(std::tuple(sounds[0].name, sounds[0].bytes, sounds[1].name),
            std::tuple("bang", wave("boom"), "shot.wav"));
}

TEST(LookKeys, EachMistakeIsRefusedWithItsLineAndItsCause) {
  const Stage stage;
  const Scratch elsewhere;
  std::filesystem::create_symlink(elsewhere.write("secret.wav", wave("")), stage.scratch.path("link.wav"));
  stage.scratch.write("notes.wav", "This is not a sound at all.");
  stage.scratch.write("long.wav", wave(std::string(sim::max_sound_bytes, ' ')));
  const auto ball = [](const std::string& keys) { return "kinds.ball = { circle = 1, " + keys + " }"; };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"titel = 'a'", R"(did you mean "title"?)"},
      {"title = ''", "from 1 to 128 bytes"},
      {"hud = ['a', 'a']", "twice"},
      {"hud = ['match.']", "no name after it"},
      {"hud = [3]", "must be text"},
      {"controls = { fier = 'KeyF' }", R"(unknown button "fier"; did you mean "fire"?)"},
      {"controls = { fire = 'f' }", R"(did you mean "KeyF"?)"},
      {"controls = { fire = 'Shift' }", R"(did you mean "ShiftLeft"?)"},
      {"controls = { fire = ['Spcae'] }", R"(did you mean "Space"?)"},
      {"controls = { fire = 'Escape' }", "kept for the menu"},
      {"controls = { fire = 'MetaLeft' }", "kept for the menu"},
      {"controls = { fire = [] }", "at least one key"},
      {"sounds = { a = 'bom.wav' }", R"(no such file; did you mean "boom.wav"?)"},
      {"sounds = { a = 'notes.wav' }", "not an Ogg, WAV or MP3"},
      {"sounds = { a = 'long.wav' }", "over the limit of 4194304 bytes"},
      {"sounds = { a = 'link.wav' }", "outside the folder"},
      {fmt::format("sounds = {{ a = '{}' }}", elsewhere.path("secret.wav")), "outside the folder"},
      {ball("sounds = { spwan = 'shot.wav' }"), R"(did you mean "spawn"?)"},
      {"sounds = { bang = 'boom.wav' }\n" + ball("sounds = { spawn = 'bnag' }"), R"(did you mean "bang"?)"},
      {ball("z = 'top'"), "must be a number"},
      {ball("sprite = '../sky.bmp'"), "outside the folder"},
      {ball("sprite = 'ski.bmp'"), R"(did you mean "sky.bmp"?)"},
      {ball("sprite = 'shot.wav'"), "is not a PNG"},
      {ball("sprite = 'shet:1'"), R"(unknown tileset "shet"; did you mean "sheet"?)"},
      {ball("sprite = 'sheet:8'"), "does not have"},
      {ball("sprite = 'sheet'"), "neither a gid nor a tile"},
      {ball("sprite = 'sheet:-1'"), "neither a gid nor a tile"},
      {ball("sprite = 1.5"), "must be a gid"},
      {ball("sprite = [1, 2]"), "one for each team"},
      {ball("sprite = { idle = 1, rnu = 2 }"), R"(did you mean "run"?)"},
      {ball("sprite = { run = 2 }"), R"(needs "idle")"},
      {ball("sprite = { idle = 1, air = 2 }"), "no effect unless `gravity`"},
      {ball("sprite = { by = 'open' }"), "at least one value"},
      {ball("sprite = { by = 'open', 0.5 = 1 }"), "needs quotes"},
      {ball("values = { open = 0 }, sprite = { by = 'open', yes = 1 }"), "is a number"}};
  for (const auto& [toml, cause] : cases) {
    SCOPED_TRACE(toml);
    const std::string error = error_of([&, &text = toml] { stage.game("buttons = ['fire']\n" + text); });
    EXPECT_TRUE(contains(error, fmt::format("game.toml:{}: ", 3 + std::ranges::count(toml, '\n'))));
    EXPECT_TRUE(contains(error, cause));
  }
}

TEST(LookKeys, WhatIsValidButProbablyNotMeantGetsOneWarning) {
  const Stage stage;
  const auto ball = [](const std::string& keys) {
    return "kinds.ball = { circle = 1, values = { open = 0, health = 3 }, " + keys + " }";
  };
  const auto warnings = [&](const std::string& toml) {
    return stage.game("buttons = ['fire']\ngravity = [0, 9]\n" + toml)->warnings;
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {ball("sprite = 9"), "no tileset of the map has the gid 9"},
      {ball("sprite = { idle = 1, run = [999] }"), "the gid 999"},
      {ball("sprite = { by = 'opne', 0 = 1 }"), R"(did you mean "open"?)"},
      {ball("move.type = 'top-down', sprite = { idle = 1, air = 2 }"), "never in the air"},
      {"hud = ['helth']\n" + ball("z = 1"), R"(did you mean "health"?)"},
      {"controls = { fire = ['KeyF', 'ControlLeft'] }", "closes the browser's tab"}};
  for (const auto& [toml, cause] : cases) {
    const Rows found = warnings(toml);
    ASSERT_EQ(found.size(), 1U) << toml;
    EXPECT_TRUE(contains(found[0], "game.toml:4: "));
    EXPECT_TRUE(contains(found[0], cause));
  }
  EXPECT_EQ(warnings("hud = ['health', 'mana', 'match.healt']\n" + ball("sprite = { by = 'rank', 0 = 8 }")),
            Rows{});
}

TEST(LookKeys, AWorldThatIsSlowToDownloadGetsAWarning) {
  const Stage stage;
  for (const char* file : {"a.wav", "b.wav"}) stage.scratch.write(file, wave(net::random_bytes(4'100'000)));
  EXPECT_EQ(stage.game("sounds = { a = 'a.wav' }")->warnings, Rows{});
  EXPECT_TRUE(
      contains(stage.game("sounds = { a = 'a.wav', b = 'b.wav' }")->warnings.at(0), "downloads 8 MB"));
}

TEST(LookKeys, EachSoundFormatIsAcceptedUpToTheLimitForAll) {
  const Stage stage;
  std::string toml = "[sounds]\n";
  int count = 0;
  for (std::string file : {"OggS", "ID3\x04", "\xFF\xFB", "RIFF....WAVE"}) {
    file.resize(content::max_audio_bytes / 4);
    toml += fmt::format("s{0} = '{0}.sound'\n", ++count);
    stage.scratch.write(fmt::format("{}.sound", count), file);
  }
  const GamePtr game = stage.game(toml);
  EXPECT_EQ(game->def().sounds.size(), 4U);
  EXPECT_TRUE(
      contains(error_of([&] { net::unpack_world(game->packed, content::max_audio_bytes); }), "world"));
  EXPECT_TRUE(contains(error_of([&] { stage.game(toml + "more = 'shot.wav'"); }), "bytes in all"));
}

TEST(LookKeys, ATileCanBeSelectedByItsTilesetAndId) {
  EXPECT_EQ(
      Stage(Stage::layer("", {"3341"})).game("tiles.mud = { gids = ['sheet:2'] }")->class_usage[0].tiles, 2U);
}

TEST(LookKeys, TiledPropertiesSetTheNewKeysOnlyInFormat2) {
  const Stage stage(R"(<objectgroup><object type="ball" x="64" y="64"><properties>
    <property name="z" type="int" value="5"/><property name="sounds.remove" value="boom.wav"/>
    <property name="sprite.idle" value="sheet:3"/><property name="sprite.run" value="sky.bmp"/>
    </properties></object></objectgroup>)");
  const std::string ball = "[kinds.ball]\ncircle = 1\nz = 1\nsprite = 1\nsounds = { spawn = 'shot.wav' }";
  const GamePtr old = stage.game(ball);
  const sim::Kind& plain = old->def().kinds[old->placements.at(0).kind];
  EXPECT_EQ(std::tuple(plain.z, plain.sprites, plain.sounds.remove),
            std::tuple(1.0F, std::vector{1U}, std::nullopt));
  EXPECT_EQ(old->def().map.images.size(), 1U);

  const GamePtr game = stage.game("format = 2\n" + ball);
  const sim::Kind& dressed = game->def().kinds[game->placements.at(0).kind];
  EXPECT_EQ(game->warnings, Rows{});
  EXPECT_EQ(std::tuple(dressed.z, dressed.sprite_choices.size(), dressed.sounds.spawn, dressed.sounds.remove),
            std::tuple(5.0F, 2U, 0U, 1U));
}

TEST(LookKeys, AClientRefusesAWorldWithABadIndexOrSize) {
  const GamePtr game = Stage("<imagelayer><image source='sky.bmp'/></imagelayer>").game(dressed_game);
  using Def = sim::WorldDef;
  const std::vector<void (*)(Def&)> faults{[](Def& def) { def.map.scenery[0].image = 2; },
                                           [](Def& def) { def.map.scenery[0].before_layer = 2; },
                                           [](Def& def) { def.map.scenery[0].area.x = NAN; },
                                           [](Def& def) { def.map.scenery[0].angle = NAN; },
                                           [](Def& def) { def.map.scenery[0].opacity = 2; },
                                           [](Def& def) { def.map.scenery.resize(sim::max_scenery + 1); },
                                           [](Def& def) { def.map.layers[0].parallax.x = 1e30F; },
                                           [](Def& def) { def.map.tile_pixels = {0, 16}; },
                                           [](Def& def) { def.map.render_order = 4; },
                                           [](Def& def) { def.map.transparent_colours.resize(3); },
                                           [](Def& def) { def.map.animations[6] = {}; },
                                           [](Def& def) { def.map.animations[6].frames.pop_back(); },
                                           [](Def& def) { def.map.animations[6].ends = {0, 0}; },
                                           [](Def& def) { def.kinds[0].sprite_choices[0].image = 2; },
                                           [](Def& def) { def.kinds[0].sounds.ray = 2; },
                                           [](Def& def) { def.kinds[0].z = NAN; },
                                           [](Def& def) { def.controls[0].button = 2; },
                                           [](Def& def) { def.hud.resize(sim::max_hud_values + 1); },
                                           [](Def& def) { def.title.resize(sim::max_label_bytes + 1); },
                                           [](Def& def) { def.sounds.resize(sim::max_sounds + 1); }};
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Def def = game->def();
    faults[i](def);
    const auto receive = [&] {
      sim::validate(net::unpack_world(net::pack_world(def), default_max_world_bytes));
    };
    EXPECT_TRUE(contains(error_of(receive), "invalid")) << i;
  }

  for (const net::GameEvent& event :
       {net::GameEvent{.content = net::PlaySoundEvent{2}},
        net::GameEvent{.content = net::PlaySoundEvent{0, Vec2{1e30F, 0}}},
        net::GameEvent{.content = net::AnnouncementEvent{std::string(257, 'a')}},
        net::GameEvent{.content = ChatLine{.name = std::string(net::max_packet_bytes, 'a')}},
        net::GameEvent{.content = Leaderboard{.title = std::string(net::max_packet_bytes, 'a')}},
        net::GameEvent{.content =
                           Leaderboard{.entries = std::vector<LeaderboardEntry>(net::max_packet_bytes)}}}) {
    v1::Event message;
    net::encode(event, message);
    EXPECT_TRUE(contains(error_of([&] { net::decode(message, game->def()); }), "malformed"));
  }
}

TEST(LookKeys, AClientRefusesAnOfferOfTooManyFilesOrOfWhatIsNoHash) {
  sdk::KeptWorlds kept(default_max_world_bytes);
  const std::string hash = net::sha256("");
  EXPECT_EQ(kept.accept({hash, std::vector(1024, hash)}).size(), 1U);
  for (const sdk::KeptWorlds::Offer& offer :
       {sdk::KeptWorlds::Offer{hash, std::vector(1025, hash)}, {hash, {hash + "a"}}, {hash + "a", {hash}}})
    EXPECT_TRUE(contains(error_of([&] { kept.accept(offer); }), "malformed"));
}

}  // namespace
}  // namespace tilewire::test
