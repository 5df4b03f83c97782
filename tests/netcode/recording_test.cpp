#include <fmt/core.h>

#include <csignal>

#include "content/io/files.hpp"
#include "net/codec/recording_file.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

/// Begins, ends and messages, one line each.
void transcribe(std::span<const Event> events, std::vector<std::string>& lines) {
  for (const Event& event : events) {
    if (const auto* message = event.as<Message>())
      lines.push_back(fmt::format("{} {}", number(event.tick()), message->name));
    const auto* contact = event.as<Contact>();
    if (contact == nullptr || contact->phase == ContactPhase::update) continue;
    lines.push_back(fmt::format("{} {} {} {} {} {},{}", number(event.tick()), number(contact->phase),
                                number(contact->a.id()), contact->b.kind(), number(contact->b.id()),
                                contact->point.x, contact->point.y));
  }
}

std::vector<std::string> played(Replay& replay) {
  std::vector<std::string> lines;
  while (replay.position() < replay.duration()) {
    replay.update(7ms);
    transcribe(replay.events(), lines);
  }
  return lines;
}

class Recordings : public testing::Test {
 protected:
  /// Four tanks wander among walls and grass for 25 s, with a spectator there from the start.
  Recordings() {
    Rig rig(game_of(std::string(tank_game) + tank_tiles +
                        "[tiles.grass]\nsensor = true\nconceals = true\ncontacts = ['tank']",
                    {"............", R"(..##..""""..)", R"(..##..""""..)", R"(......""""..)", "............",
                     "##..%%..##..", "............", "............"}),
            {.records = true});
    const Remote& spectator = rig.join(link(80ms, 10ms, 0.1), {.spectate = true});
    rig.hooks.begin = [](Match& match, const Contact& contact) {
      if (contact.b.kind() != "wall") return;
      match.remove(contact.b);
      match.send({"crumbled"});
      match.send(Team{1}, {"only for red"});
    };
    for (std::uint64_t seed = 1; seed <= 4; ++seed) rig.join().wander(seed);
    rig.hooks.tick = [&](Match& match) {
      if (number(match.tick()) != 900) return;
      for (const Body& tank : match.bodies("tank")) places_at_15_s[tank.id()] = tank.position();
      walls_at_15_s = walls_of(match.level());
    };
    rig.run(25s);
    rig.hooks.tick = [](Match& match) {
      for (const Body& body : match.bodies()) match.remove(body);
    };
    rig.run(1s);
    rig.lobby().end_match(rig.lobby().directory().find("match-1"), {net::Reason::match_ended});
    rig.run(1s);
    transcribe(spectator.events, live);
    bytes = rig.recording;
  }

  static std::vector<Cell> walls_of(const Level& level) {
    std::vector<Cell> walls;
    for (int i = 0; i < 12 * 8; ++i) {
      if (level.has({i % 12, i / 12}, "wall")) walls.push_back({i % 12, i / 12});
    }
    return walls;
  }

  Replay open(const std::string& content) const {
    return Replay::open(scratch.write("match.twrec", content));
  }

  Scratch scratch;
  std::string bytes;
  std::vector<std::string> live;
  std::map<BodyId, Vec2> places_at_15_s;
  std::vector<Cell> walls_at_15_s;
};

TEST_F(Recordings, PlayedBackItGivesTheBeginsEndsAndMessagesThatALiveSpectatorGot) {
  Replay replay = open(bytes);
  EXPECT_TRUE(replay.complete());
  EXPECT_EQ(replay.match(), "match-1");
  EXPECT_GT(live.size(), 100U);
  EXPECT_EQ(played(replay), live);
}

TEST_F(Recordings, ItSeeksEitherWayAndPauses) {
  Replay replay = open(bytes);
  for (const Seconds from : {0s, 24s}) {
    replay.seek(from);
    replay.seek(15s);
    replay.update(0s);
    EXPECT_TRUE(replay.events().empty());
    EXPECT_EQ(replay.players().size(), 4U);
    EXPECT_EQ(walls_of(replay.level()), walls_at_15_s);
    EXPECT_GE(std::ranges::count(replay.bodies(), "tank", &BodyView::kind), 2);
    for (const BodyView& body : replay.bodies())
      EXPECT_TRUE(body.kind != "tank" || body.position == places_at_15_s.at(body.id));
  }
  replay.seek(-5s);
  EXPECT_EQ(walls_of(replay.level()).size(), 8U);
}

TEST_F(Recordings, AFileThatIsCutOffPlaysUpToTheCut) {
  Seconds longest{};
  for (std::size_t size = bytes.size() / 10; size < bytes.size(); size += bytes.size() / 10) {
    Replay replay = open(bytes.substr(0, size - 1));
    EXPECT_FALSE(replay.complete());
    EXPECT_GT(replay.duration(), std::exchange(longest, replay.duration()));
    const std::vector<std::string> lines = played(replay);
    // The last few are the ends that the replay supplies at the cut.
    EXPECT_GE(std::ranges::mismatch(lines, live).in1 - lines.begin() + 6, std::ssize(lines));
  }
}

TEST_F(Recordings, WhatIsNotARecordingIsRefusedByName) {
  EXPECT_TRUE(contains(error_of([&] { open("hello, this is some text"); }),
                       "match.twrec: this is not a Tilewire recording"));
  EXPECT_TRUE(contains(error_of([&] { open(bytes.substr(0, 40)); }), "before its first frame"));
  bytes[11] = 3;
  EXPECT_TRUE(contains(error_of([&] { open(bytes); }), "it has format 3"));
}

// Every later version must play this file as it is. Never write it afresh.
TEST(RecordingFormat, TheFirstFormatStillPlays) {
  Replay replay = Replay::open(source_file("tests/fixtures/format-1.twrec"));
  EXPECT_TRUE(replay.complete());
  std::string transcript;
  for (const std::string& line : played(replay)) transcript += line + "\n";
  EXPECT_EQ(transcript, content::read_file(source_file("tests/fixtures/format-1.txt")));
  replay.seek(15s);
  EXPECT_EQ(replay.players().size(), 4U);
  EXPECT_EQ(replay.bodies().front().number("health"), 3);
}

TEST(RecordingFormat, TheServerClosesItsRecordingsOnSigtermAndAKilledOneLeavesAFileThatPlays) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    const Scratch scratch;
    Serving server("sandbox", {"--record", scratch.path("new"), "--drain-seconds", "0"});
    const Process bot({"tilewire-bot", "--connect", server.address(), "--match", "cup"});
    ASSERT_TRUE(bot.prints("contacts:", 3));
    server.signal(signal);
    server.wait();
    const Replay replay =
        Replay::open(std::filesystem::directory_iterator(scratch.path("new"))->path().string());
    EXPECT_EQ(replay.complete(), signal == SIGTERM);
    EXPECT_EQ(replay.match(), "cup");
    EXPECT_GE(replay.duration(), 1s);
  }
}

TEST(Values, OneThatIsErasedIsGoneForAClientAndOneFromTheFutureIsGoneAfterASeek) {
  Rig rig(
      game_of("size = [9, 9]\nplayer = 'hero'\nkinds.hero = { circle = 1, move = { type = 'top-down' } }"),
      {.records = true});
  Remote& remote = rig.join(bad_link());
  rig.run(1s);
  rig.match().set("brief", 1.0);
  rig.match().set("lasting", 2.0);
  rig.body_of(remote).set("shield", 3.0);
  rig.run(2s);
  EXPECT_EQ(remote.client.own_body()->number("shield"), 3);
  rig.match().erase("brief");
  rig.body_of(remote).erase("shield");
  rig.run(2s);
  EXPECT_EQ(remote.client.values(), (Values{{"lasting", 2.0}}));
  EXPECT_TRUE(remote.heard<ValueChanged>().back().erased);
  EXPECT_TRUE(remote.client.own_body()->values->empty());

  remote.client.leave();
  rig.run(1s);
  Replay replay = Replay::open(Scratch().write("match.twrec", rig.recording));
  replay.seek(replay.duration());
  EXPECT_EQ(replay.values(), (Values{{"lasting", 2.0}}));
  replay.seek(0s);
  EXPECT_TRUE(replay.values().empty());
}

TEST(RecordingFile, ASmallOneOfEmptyFramesCannotTakeGigabytes) {
  std::string frames("\x12\x00", 2);
  while (frames.size() < 16'000'000) frames += frames;
  const Scratch scratch;
  const std::string file = scratch.write("bomb.twrec", net::recording_start() + net::packed_block(frames));
  EXPECT_TRUE(contains(error_of([&] { Replay::open(file); }), "over 256 MiB"));
}

}  // namespace
}  // namespace tilewire::test
