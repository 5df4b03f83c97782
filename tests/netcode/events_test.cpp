// Events, messages and baselines: once, in order, and whole.
#include <fmt/core.h>

#include "support/rig.hpp"

namespace tilewire::test {
namespace {

GamePtr battlefield() {
  return game_of(
      std::string(tank_game) + tank_tiles,
      {"................", "................", "..##..%%..##..##", "..##..%%..##..##", "................",
       "................", "##..##..~~..##..", "................", "................"});
}

std::string line_of(Tick tick, const Contact& contact) {
  return fmt::format("{} {} {} {} {} {}", number(tick), number(contact.phase), number(contact.a.id()),
                     contact.b.kind(), number(contact.b.id()), contact.b.cells().size());
}

/// Destroys walls and puts them back, and sends messages, and writes down what each player should hear.
class Chronicler : public Mode {
 public:
  explicit Chronicler(std::map<PlayerId, std::vector<std::string>>& due) : due_(&due) {}

  void on_contact_begin(Match& match, const Contact& contact) override {
    note(match, line_of(match.tick(), contact));
    if (contact.b.kind() != "wall") return;
    for (const Cell cell : contact.b.cells()) {
      if (!match.level().has(cell, "wall")) continue;
      match.clear_tile(cell, "wall");
      note(match, fmt::format("tile {} {} ", cell.x, cell.y));
      match.after(3s, [this, &match, cell] { rebuild(match, cell); });
    }
  }

  void on_contact_end(Match& match, const Contact& contact) override {
    note(match, line_of(match.tick(), contact));
  }

  void on_message(Match& /*match*/, const Player& player, const Message& message) override {
    EXPECT_EQ(message.name, std::to_string(received_[player.id()]++));
    player.send(message);
    (*due_)[player.id()].push_back("message " + message.name);
  }

 private:
  void rebuild(Match& match, Cell cell) {
    if (match.set_tile({cell, "wall"})) {
      note(match, fmt::format("tile {} {} wall", cell.x, cell.y));
    } else {
      match.after(1s, [this, &match, cell] { rebuild(match, cell); });
    }
  }

  void note(Match& match, const std::string& line) {
    for (const Player& player : match.players()) (*due_)[player.id()].push_back(line);
  }

  std::map<PlayerId, std::vector<std::string>>* due_;
  std::map<PlayerId, int> received_;
};

std::vector<std::string> lines_heard(const Remote& remote) {
  std::vector<std::string> lines;
  for (const Event& event : remote.events) {
    if (const auto* contact = event.as<Contact>()) lines.push_back(line_of(event.tick(), *contact));
    if (const auto* tile = event.as<TileChanged>())
      lines.push_back(fmt::format("tile {} {} {}", tile->cell.x, tile->cell.y, tile->new_class));
    if (const auto* message = event.as<Message>()) lines.push_back("message " + message->name);
  }
  return lines;
}

void expect_same_tiles(const Level& client, const Level& server) {
  for (int y = 0; y < static_cast<int>(server.bounds().height); ++y) {
    for (int x = 0; x < static_cast<int>(server.bounds().width); ++x)
      ASSERT_EQ(client.classes({x, y}), server.classes({x, y}));
  }
}

TEST(Events, ForAnHourOnATerribleLinkEveryClientGetsEachEventOnceAndInOrder) {
  std::map<PlayerId, std::vector<std::string>> due;
  Rig rig(battlefield(), {.mode = ModeDef{"", [&](Settings&) { return std::make_unique<Chronicler>(due); }}});
  std::vector<Remote*> remotes;
  for (const Transport transport : {Transport::automatic, Transport::udp, Transport::tcp}) {
    remotes.push_back(&rig.join({150ms, 40ms, 0.25, 0.1, 0.1}, {.transport = transport}, 30));
  }
  for (Remote* remote : remotes) remote->wander(number(remote->client.own_player_id()));
  for (int second = 0; second < 3600; ++second) {
    for (Remote* remote : remotes)
      ASSERT_TRUE(
          remote->client.send({std::to_string(second), std::string(second % 7 == 0 ? 1000 : 5, 'x')}));
    rig.run(1s);
  }
  for (const Player& player : rig.match().players()) rig.match().remove(player.body().value());
  rig.run(30s);
  for (const Remote* remote : remotes) {
    EXPECT_EQ(remote->reason(), "");
    EXPECT_GT(due[remote->client.own_player_id()].size(), 20000U);
    EXPECT_TRUE(lines_heard(*remote) == due[remote->client.own_player_id()]);
    EXPECT_EQ(remote->heard<Message>().size(), 3600U);
    expect_same_tiles(remote->client.level(), rig.match().level());
  }
}

TEST(Events, EveryBeginHasOneEndOnAClientThroughRemovalsTeleportsAndFilterChanges) {
  Rig rig(
      game_of("size = [8, 8]\nkinds.ball = { circle = 0.8, restitution = 1, contacts = ['ball', 'edge'] }"));
  Remote& remote = rig.join(link(100ms, 20ms, 0.2));
  sim::Random random(4);
  rig.hooks.tick = [&](Match& match) {
    const Vec2 at{static_cast<float>(random.between(1, 7)), static_cast<float>(random.between(1, 7))};
    const std::vector<Body> balls = match.bodies();
    if (balls.size() < 6) {
      match.spawn({.kind = "ball", .at = at, .velocity = at - Vec2{4, 4}});
      return;
    }
    const Body& ball = balls[random.index(balls.size())];
    switch (random.index(30)) {
      case 0: match.remove(ball); break;
      case 1: ball.teleport(at); break;
      case 2: ball.set_contacts({}); break;
      case 3: ball.reset_filter(); break;
      default: break;
    }
  };
  rig.run(120s);
  rig.hooks.tick = [](Match& match) {
    for (const Body& ball : match.bodies()) match.remove(ball);
  };
  rig.run(5s);
  std::set<std::pair<BodyId, BodyId>> open;
  for (const Contact& contact : remote.heard<Contact>()) {
    const std::pair pair{contact.a.id(), contact.b.id()};
    ASSERT_TRUE(contact.phase == ContactPhase::begin ? open.insert(pair).second : open.erase(pair) == 1);
  }
  EXPECT_TRUE(open.empty());
  EXPECT_GT(remote.heard<Contact>().size(), 1000U);
}

TEST(Events, AClientGetsUpdatesOfAContactThatLasts) {
  Rig rig(
      game_of("size = [4, 4]\nplayer = 'hero'\nkinds.hero = { circle = 0.5, move = { type = 'top-down' }, "
              "contacts = ['edge'] }"));
  Remote& remote = rig.join();
  remote.client.set_input({.move = {1, 0}});
  rig.run(1s);
  int updates = 0;
  remote.play = [&](Client& client) {
    for (const Event& event : client.events())
      updates += event.as<Contact>()->phase == ContactPhase::update ? 1 : 0;
  };
  rig.run(1s);
  EXPECT_NEAR(updates, 30, 1);
  EXPECT_NEAR(remote.client.contacts().at(0).impulse, 6, 0.01);
}

TEST(Events, AClientThatJoinsLateGetsTheTilesValuesPlayersAndOpenContacts) {
  Rig rig(battlefield());
  Remote& early = rig.join_at({1, 4.9F}, {}, {.name = "ada"});
  rig.match().clear_tile({2, 2}, "wall");
  rig.match().set_tile({{8, 0}, "steel"});
  rig.match().set("weather", "rain");
  rig.match().add_score(Team{2}, 3);
  rig.body_of(early).set("health", 1.0);
  rig.body_of(early).set_contacts({"edge"});
  early.client.set_input({.move = {-1, 0}});
  rig.run(1s);

  const Remote& late = rig.join(bad_link());
  expect_same_tiles(late.client.level(), rig.match().level());
  EXPECT_EQ(text_in(late.client.values(), "weather"), "rain");
  EXPECT_EQ(late.client.status().score(Team{2}), 3);
  EXPECT_EQ(late.client.players()[0].name, "ada");
  EXPECT_EQ(late.client.body(rig.body_of(early).id())->number("health"), 1);
  EXPECT_EQ(late.heard<Contact>().at(0).b.kind(), "edge");
}

TEST(Events, MessagesGoToThoseTheyAreMeantForAndAreBounded) {
  Rig rig(battlefield());
  rig.hooks.join = [](Match&, const Player& player) { player.send({"welcome", player.name()}); };
  Remote& red = rig.join(bad_link(), {.name = "r", .team = "red"});
  Remote& blue = rig.join(bad_link(), {.name = "b", .team = "blue"});
  Remote& spectator = rig.join(bad_link(), {.spectate = true});
  const Message binary{"all", std::string("\0\xFF", 2)};
  rig.match().send(binary);
  rig.match().send(Team{1}, {"team"});
  rig.run(2s);
  EXPECT_EQ(red.heard<Message>(), (std::vector<Message>{{"welcome", "r"}, binary, {"team"}}));
  EXPECT_EQ(blue.heard<Message>(), (std::vector<Message>{{"welcome", "b"}, binary}));
  EXPECT_EQ(spectator.heard<Message>(), std::vector{binary});

  const Message too_long{"x", std::string(1024, 'x')};
  EXPECT_TRUE(contains(error_of([&] { red.client.send(too_long); }), "over the limit of 1024"));
  EXPECT_TRUE(contains(error_of([&] { rig.match().send(too_long); }), "over the limit of 1024"));
  int accepted = 0;
  while (red.client.send({"spam"})) ++accepted;
  EXPECT_EQ(accepted, 1024);
  int received = 0;
  rig.hooks.message = [&](Match&, const Player&, const Message&) { ++received; };
  rig.run(2s);
  red.line->unplugged = true;
  rig.run(4s);
  red.line->unplugged = false;
  rig.run(15s);
  EXPECT_EQ(received, 1024);
  EXPECT_EQ(red.reason(), "");
}

TEST(Events, AClientThatSendsMessagesFasterThanTheServerAllowsIsDismissedByName) {
  Rig rig(battlefield(), {.limits = {.messages_per_second = 10}});
  Remote& chatty = rig.join();
  const Remote& quiet = rig.join();
  for (int i = 0; i < 20; ++i) chatty.client.send({"spam"});
  rig.run(1s);
  EXPECT_EQ(chatty.reason(), "too_fast");
  EXPECT_EQ(quiet.reason(), "");
}

TEST(Events, ABurstThatOverflowsTheBacklogComesWholeWithANewBaseline) {
  Rig rig(battlefield());
  Remote& remote = rig.join(bad_link());
  for (int i = 0; i < 5000; ++i) rig.match().send({std::to_string(i)});
  rig.run(2s);
  const std::vector<Message> messages = remote.heard<Message>();
  ASSERT_EQ(messages.size(), 5000U);
  for (std::size_t i = 0; i < messages.size(); ++i) ASSERT_EQ(messages[i].name, std::to_string(i));
  EXPECT_EQ(rig.shard().counters().baselines.get(), 2U);
  EXPECT_NE(remote.client.own_body(), nullptr);
}

TEST(Events, AClientThatStopsReadingGetsCurrentStateOrANamedDisconnect) {
  for (const auto& [pause, reason] : {std::pair{3s, ""}, {12s, "too_slow"}}) {
    Rig rig(battlefield(), {.limits = {.backlog = 100}});
    Remote& remote = rig.join(link(50ms));
    rig.hooks.tick = [](Match& match) {
      match.set("tick", static_cast<double>(number(match.tick())));
      match.send({"news"});
    };
    remote.frozen = true;
    rig.run(pause);
    remote.frozen = false;
    rig.run(1s);
    EXPECT_EQ(remote.reason(), reason);
    if (!remote.client.active()) continue;
    EXPECT_NEAR(number_in(remote.client.values(), "tick"), static_cast<double>(number(rig.match().tick())),
                6);
  }
}

TEST(Events, AClientThatWasAwayWhileItsBacklogOverflowedIsPutRightAndToldSo) {
  Rig rig(battlefield(), {.limits = {.backlog = 10}});
  Remote& remote = rig.join_at({1, 4.9F}, link(50ms));
  rig.body_of(remote).set_contacts({"edge"});
  remote.client.set_input({.move = {-1, 0}});
  rig.run(1s);
  remote.line->unplugged = true;
  rig.break_stream(remote);
  rig.body_of(remote).set_contacts({});
  rig.match().clear_tile({2, 2}, "wall");
  for (int i = 0; i < 100; ++i) rig.match().send({"lost"});
  rig.run(1s);
  remote.line->unplugged = false;
  rig.run(8s);
  EXPECT_EQ(remote.heard<EventsMissed>().size(), 1U);
  EXPECT_EQ(remote.heard<Contact>().size(), 2U);
  expect_same_tiles(remote.client.level(), rig.match().level());
}

}  // namespace
}  // namespace tilewire::test
