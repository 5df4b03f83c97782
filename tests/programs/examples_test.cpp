// The projects under examples/, as this build has made them.
#include "../../examples/dash/dash.hpp"
#include "content/io/files.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

std::ptrdiff_t lines_in(const std::string& folder) {
  std::ptrdiff_t lines = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_file(folder))) {
    if (file.path().filename() != "CMakeLists.txt")
      lines += std::ranges::count(content::read_file(file), '\n');
  }
  return lines;
}

TEST(Examples, TheyStayShort) {
  EXPECT_LT(lines_in("examples/client"), 40);
  EXPECT_LT(lines_in("examples/dash"), 150);
}

TEST(Examples, TheClientPlaysAShippedGame) {
  const Serving server("sandbox");
  const Outcome outcome = run({built("walker"), server.address()});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, "I am at"));
}

TEST(Examples, TheCClientPlaysAShippedGame) {
  const Serving server("sandbox");
  const Outcome outcome = run({built("c-walker"), server.address()});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, "walker has joined")) << outcome.out;
  EXPECT_TRUE(contains(outcome.out, "I am a pusher at")) << outcome.out;
  EXPECT_TRUE(contains(run({built("c-walker"), "a:b"}).err, "is not HOST:PORT"));
}

TEST(Examples, TheDashGameIsPlayedAndAPlayerWithoutItsControllerCanOnlyWatch) {
  const Serving server(source_file("examples/dash/game.toml"), {}, {.program = {built("dash-server")}});
  const Outcome outcome = run({built("dash-client"), server.address()});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_GT(std::stoi(outcome.out), 0) << outcome.out;
  EXPECT_TRUE(
      contains(run({"tilewire-bot", "--connect", server.address()}).err, "unknown controller \"dash\""));
  Client spectator = Client::connect({.address = server.address(), .spectate = true});
  EXPECT_TRUE(eventually([&] {
    spectator.update();
    return !spectator.bodies().empty();
  }));
}

TEST(Examples, TheDashIsNeverCorrectedAtAHundredAndFiftyMilliseconds) {
  const ModeDef no_rules{"", [](Settings& rules) {
                           rules.has("goal");
                           return std::make_unique<Mode>();
                         }};
  Rig rig(content::load_game(source_file("examples/dash/game.toml"), extensions()), {.mode = no_rules});
  Remote& remote = rig.join(link(150ms), {.extensions = extensions()});
  remote.wander(1);
  int dashing_ticks = 0;
  rig.run_until([&] { return (dashing_ticks += length(rig.body_of(remote).velocity()) > 19 ? 1 : 0) > 3000; },
                600s);
  EXPECT_GT(dashing_ticks, 3000);
  EXPECT_EQ(remote.client.stats().mispredictions, 0U);
}

}  // namespace
}  // namespace tilewire::test
