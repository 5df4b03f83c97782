// Sounds and announcements, from a kind's keys and from a mode.
#include "presentation/stage.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

constexpr std::size_t shot_sound = 0;
constexpr std::size_t boom_sound = 1;
constexpr std::size_t horn_sound = 2;

GamePtr noisy_game(const std::string& top = "") {
  return content::load_game(Stage().scratch.write("noisy.toml", top + R"(
    size = [60, 12]
    player = "tank"
    buttons = ["fire", "zap"]
    sounds = { shot = "shot.wav", boom = "boom.wav", horn = "horn.wav" }
    [kinds.tank]
    circle = 0.5
    move = { type = "top-down" }
    weapons = [{ button = "fire", spawns = "shell", speed = 10, cooldown = 0.5 },
               { button = "zap", ray = 2, cooldown = 0.5 }]
    sounds = { ray = "horn" }
    [kinds.shell]
    circle = 0.1
    lifetime = 0.4
    sounds = { spawn = "shot", remove = "boom" }
    [kinds.crate]
    box = [1, 1]
    sounds = { spawn = "shot", remove = "boom" })"));
}

std::int64_t times_heard(const Remote& remote, std::size_t sound) {
  return std::ranges::count(remote.heard<SoundEvent>(), sound, &SoundEvent::sound);
}

TEST(Sounds, EachShotSoundsOnceForEveryoneAndAtOnceForItsShooter) {
  Rig rig(noisy_game());
  Remote& shooter = rig.join_at({5, 3}, bad_link());
  const Remote& other = rig.join_at({5, 9}, bad_link());
  rig.run(1s);
  shooter.client.set_input({.buttons = 3});
  rig.run(50ms);
  EXPECT_EQ(times_heard(shooter, shot_sound), 1);
  EXPECT_EQ(times_heard(shooter, horn_sound), 1);
  EXPECT_TRUE(near(shooter.heard<SoundEvent>().at(0).position.value(), {5, 3}, 0.1));
  rig.run(19.7s);
  shooter.client.set_input({});
  rig.run(2s);
  for (const std::size_t sound : {shot_sound, boom_sound, horn_sound}) {
    EXPECT_EQ(times_heard(shooter, sound), 40) << sound;
    EXPECT_EQ(times_heard(other, sound), 40) << sound;
  }
}

TEST(Sounds, ABodyThatWasThereOrOnlyCrossesTheEdgeOfTheViewIsSilent) {
  Rig rig(
      noisy_game("view_range = 8\nbodies = [{ kind = 'crate', at = [8, 6] }]\nspawns = [{ at = [5, 6] }]"));
  const Remote& remote = rig.join();
  rig.run(0.5s);
  const Body far = rig.match().spawn({.kind = "crate", .at = {50, 6}});
  rig.run(0.2s);
  far.teleport({5, 2});
  rig.run(0.5s);
  EXPECT_EQ(remote.client.bodies().size(), 3U);
  far.teleport({50, 6});
  rig.run(0.5s);
  EXPECT_EQ(remote.heard<BodyRemoved>().size(), 1U);
  EXPECT_TRUE(remote.heard<SoundEvent>().empty());

  const Body close = rig.match().spawn({.kind = "crate", .at = {5, 9}});
  rig.run(0.5s);
  rig.match().remove(close);
  rig.run(0.5s);
  const std::vector<SoundEvent> sounds = remote.heard<SoundEvent>();
  ASSERT_EQ(sounds.size(), 2U);
  EXPECT_EQ(std::pair(sounds[0].sound, sounds[1].sound), std::pair(shot_sound, boom_sound));
  EXPECT_TRUE(near(sounds[1].position.value(), {5, 9}, 0.01));
}

TEST(Sounds, TheBodiesThatANewRoundReplacesGoSilently) {
  Rig rig(noisy_game("round = { result = 1 }\nbodies = [{ kind = 'crate', at = [8, 6] }]"));
  const Remote& remote = rig.join();
  rig.run(0.5s);
  rig.match().end_round(Team::none);
  rig.run(2s);
  EXPECT_EQ(remote.heard<BodyRemoved>().size(), 2U);
  EXPECT_EQ(times_heard(remote, boom_sound), 0);
}

TEST(Sounds, AModesSoundAtAPlaceReachesOnlyThoseInRange) {
  Rig rig(noisy_game("view_range = 8"));
  const Remote& close = rig.join_at({5, 6});
  const Remote& far = rig.join_at({50, 6});
  rig.run(0.5s);
  rig.match().play_sound("boom", {6, 6});
  rig.match().play_sound("horn");
  rig.run(0.5s);
  ASSERT_EQ(close.heard<SoundEvent>().size(), 2U);
  EXPECT_EQ(close.heard<SoundEvent>()[0].position, (Vec2{6, 6}));
  ASSERT_EQ(far.heard<SoundEvent>().size(), 1U);
  EXPECT_EQ(far.heard<SoundEvent>()[0].sound, horn_sound);
  EXPECT_FALSE(far.heard<SoundEvent>()[0].position);

  EXPECT_TRUE(rig.match().has_sound("horn") && !rig.match().has_sound("hron"));
  EXPECT_TRUE(contains(error_of([&] { rig.match().play_sound("hron"); }), R"(did you mean "horn"?)"));
  EXPECT_TRUE(contains(error_of([&] { rig.match().play_sound("horn", {NAN, 0}); }), "play_sound"));
}

TEST(Announcements, ANewPlayerHearsItsWelcomeAndLongTextIsCutBetweenCharacters) {
  Rig rig(noisy_game());
  rig.hooks.join = [](Match& match, const Player& player) { match.announce("Welcome, " + player.name()); };
  const Remote& remote = rig.join({}, {.name = "Åda"});
  std::string accents;
  for (int i = 0; i < 200; ++i) accents += "é";
  rig.match().announce(accents);
  rig.run(0.5s);
  ASSERT_EQ(remote.heard<Announcement>().size(), 2U);
  EXPECT_EQ(remote.heard<Announcement>()[0].text, "Welcome, Åda");
  EXPECT_EQ(remote.heard<Announcement>()[1].text, accents.substr(0, 252) + "...");
  EXPECT_TRUE(contains(error_of([&] { rig.match().announce("\xFF"); }), "UTF-8"));
}

TEST(Sounds, ARecordingHasTheSoundsAndAnnouncementsAndASeekHasNone) {
  Rig rig(noisy_game("bodies = [{ kind = 'crate', at = [30, 6] }]"), {.records = true});
  Remote& shooter = rig.join_at({5, 3});
  rig.run(0.5s);
  shooter.client.set_input({.buttons = 3});
  rig.run(0.2s);
  shooter.client.set_input({});
  rig.run(1s);
  rig.match().announce("Time");
  rig.match().play_sound("boom");
  rig.run(11s);
  Replay replay = Replay::from_bytes(finish_recording(rig));
  const Art art(replay);
  std::multiset<std::string> heard;
  while (replay.position() < replay.duration()) {
    replay.update(7ms);
    for (const Event& event : replay.events()) {
      if (const auto* sound = event.as<SoundEvent>()) heard.emplace(art.sounds().at(sound->sound).bytes);
      if (const auto* line = event.as<Announcement>()) heard.insert(line->text);
    }
  }
  EXPECT_EQ(heard,
            (std::multiset<std::string>{wave("shot"), wave("horn"), wave("boom"), wave("boom"), "Time"}));
  replay.seek(0.7s);
  EXPECT_TRUE(replay.events().empty());
}

/// The announcements, and the names of the sounds, that a client has had.
Rows told(const Remote& remote) {
  Rows lines;
  for (const Event& event : remote.events) {
    if (const auto* sound = event.as<SoundEvent>())
      lines.emplace_back(Art(remote.client).sounds().at(sound->sound).name);
    if (const auto* line = event.as<Announcement>()) lines.push_back(line->text);
  }
  return lines;
}

/// Plays a mode with ada in red at (2, 2) and bo in blue at (6, 2), and gives what ada is told.
Rows told_in(const std::string& mode, const std::string& toml,
             const std::function<void(Rig&, Body, Body)>& play) {
  Rig rig(Stage(Stage::layer("", {"", "", "", "", "", "", "..........3"}))
              .game("teams = ['red', 'blue']\nplayer = 'tank'\n" + toml + R"(
    [kinds.tank]
    circle = 0.5
    move = { type = "top-down" }
    [kinds.shell]
    circle = 0.1
    contacts = ["enemy:tank", "king"]
    removed_by = ["enemy:tank", "king"]
    [tiles.king]
    gids = [3])"),
          {.mode = shipped_mode(mode)});
  const Remote& ada = rig.join_at({2, 2}, {}, {.name = "ada", .team = "red"});
  const Remote& bo = rig.join_at({6, 2}, {}, {.name = "bo", .team = "blue"});
  play(rig, rig.body_of(ada), rig.body_of(bo));
  rig.run(0.5s);
  return told(ada);
}

void shoot_at(Rig& rig, const Body& shooter, Vec2 target) {
  rig.match().spawn(
      {.kind = "shell", .at = target - Vec2{1, 0}, .velocity = {10, 0}, .shooter = shooter.id()});
  rig.run(0.3s);
}

TEST(Announcements, TanksTellsOfKillsAndKingsAndPlaysOnlyTheSoundsThatTheGameHas) {
  const auto battle = [](Rig& rig, const Body& ada, const Body& bo) {
    for (int i = 0; i < 3; ++i) shoot_at(rig, ada, bo.position());
    for (int i = 0; i < 2; ++i) shoot_at(rig, ada, {10, 6.5});
  };
  const std::string rules = "rules = { king_health = 2 }\n";
  EXPECT_EQ(told_in("tanks", rules, battle),
            (Rows{"ada destroyed bo", "ada hit the blue king", "ada destroyed the blue king"}));
  EXPECT_EQ(told_in("tanks", rules + "sounds = { hit = 'shot.wav', boom = 'boom.wav', alarm = 'horn.wav' }",
                    battle),
            (Rows{"hit", "hit", "boom", "ada destroyed bo", "ada hit the blue king", "alarm",
                  "ada destroyed the blue king", "boom"}));
}

TEST(Announcements, FlagsTellsWhatHappensToAFlag) {
  const auto raid = [](Rig& rig, const Body& ada, const Body& bo) {
    for (const auto& [runner, to] :
         {std::pair{ada, Vec2{8, 4}}, {ada, {1, 6}}, {bo, {1, 6}}, {bo, {6, 2}}, {ada, {2, 2}}}) {
      runner.teleport(to);
      rig.run(0.1s);
    }
    shoot_at(rig, ada, bo.position());
    rig.run(1s);
  };
  EXPECT_EQ(
      told_in("flags", R"(rules = { health = 1, shield_time = 0, return_time = 0.5, stomp_damage = 0 }
    sounds = { take = "shot.wav", capture = "horn.wav", hit = "boom.wav" }
    spawns = [{ at = [4, 1] }]
    bodies = [{ kind = "flag", team = "red", at = [1, 6], box = [2, 2] }, { kind = "flag", team = "blue", at = [8, 4] }]
    kinds.flag = { box = [1, 1], collides = [] })",
              raid),
      (Rows{"ada took the blue flag", "take", "ada captured the blue flag", "capture", "bo took the red flag",
            "take", "hit", "ada knocked out bo", "bo dropped the red flag", "The red flag is back home"}));
}

}  // namespace
}  // namespace tilewire::test
