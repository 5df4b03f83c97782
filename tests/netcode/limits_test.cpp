// Past a limit, one client is sent away by name, the limit's counter moves, and nobody else notices.
#include "support/raw_stream.hpp"
#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

using match::Limit;

class LimitRig {
 public:
  explicit LimitRig(const match::Limits& limits)
      : rig(game_of(std::string(tank_game) + tank_tiles, Rows(20, std::string(20, '.'))),
            {.limits = limits}) {}

  void expect_only(Limit bound, std::uint64_t times = 1) {
    rig.run(1s);
    std::array<std::uint64_t, match::limit_names.size()> wanted{};
    wanted.at(number(bound)) = times;
    EXPECT_EQ(rig.lobby().limits_hit(), wanted);
    EXPECT_EQ(bystander.client.state(), ClientState::playing);
  }

  /// Joins from an address, and drops the stream.
  void join_and_hang_up(const std::string& address, const std::string& match) {
    const match::StreamId stream = rig.open_stream(address);
    for (const std::string& frame : join_frames(match)) rig.lobby().received(stream, frame, rig.now());
    rig.run(50ms);
    rig.lobby().closed(stream);
  }

  Rig rig;
  Remote& bystander = rig.join();
};

TEST(Limits, OneAddressHasItsShareOfConnectionsAndLoopbackHasAny) {
  LimitRig limit({.connections_per_address = 2});
  const match::StreamId first = limit.rig.open_stream("192.0.2.1");
  for (const char* address : {"192.0.2.1", "192.0.2.1", "192.0.2.2", "", "", ""})
    limit.rig.open_stream(address);
  limit.rig.lobby().closed(first);
  limit.rig.open_stream("192.0.2.1");
  limit.expect_only(Limit::connections_per_address);
}

TEST(Limits, ASessionCountsAgainstItsAddressThoughItsStreamIsGone) {
  LimitRig limit({.connections_per_address = 2});
  for (const char* address : {"192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"})
    limit.join_and_hang_up(address, "");
  limit.expect_only(Limit::connections_per_address);
  EXPECT_EQ(limit.rig.match().players().size(), 4U);
}

TEST(Limits, OneClientCannotStartAllTheMatches) {
  LimitRig limit({.matches_per_client = 2});
  for (const char* match : {"a", "b", "c", "a"}) limit.join_and_hang_up("192.0.2.1", match);
  limit.join_and_hang_up("192.0.2.2", "d");
  limit.expect_only(Limit::matches_per_client);
  EXPECT_EQ(limit.rig.lobby().directory().matches().size(), 4U);
}

TEST(Limits, AClientWithNoStreamThatAcknowledgesNoRemovalIsTooSlow) {
  LimitRig limit({.backlog = 16});
  Remote& remote = limit.rig.add();
  Wiretap tap(*remote.line);
  limit.rig.run(1s);
  remote.frozen = true;
  limit.rig.break_stream(remote);
  limit.rig.hooks.tick = [&](Match& match) {
    match.after(100ms,
                [&match, shell = match.spawn({.kind = "shell", .at = {9, 9}})] { match.remove(shell); });
  };
  for (int i = 0; i < 50; ++i) {
    limit.rig.shard().receive(tap.forge({}), &remote.line->endpoint, limit.rig.now());
    limit.rig.run(100ms);
  }
  limit.expect_only(Limit::backlog);
}

TEST(Limits, IdleConnectionsMakeWayForAPlayer) {
  LimitRig limit({.unfinished_joins = 3});
  for (int i = 0; i < 3; ++i) limit.rig.open_stream();
  EXPECT_EQ(limit.rig.join().client.state(), ClientState::playing);
  limit.expect_only(Limit::unfinished_joins);
}

TEST(Limits, ARefusedJoinIsCountedUnderItsLimit) {
  const std::vector<std::tuple<match::Limits, ClientOptions, std::string, Limit>> cases{
      {{.connections = 1}, {}, "server_full", Limit::connections},
      {{.matches = 1}, {.match = "other"}, "server_full", Limit::matches},
      {{.spectators = 0}, {.spectate = true}, "match_full", Limit::spectators},
      {{.name_bytes = 2}, {.name = "ada"}, "bad_request", Limit::name_size}};
  for (const auto& [limits, options, reason, bound] : cases) {
    LimitRig limit(limits);
    EXPECT_EQ(limit.rig.join({}, options).reason(), reason);
    limit.expect_only(bound);
  }
}

TEST(Limits, AMessageThatIsTooLongOrTooManyEndTheSession) {
  for (const auto& [limits, reason, bound] :
       {std::tuple{match::Limits{.message_bytes = 4}, "bad_request", Limit::message_size},
        {{.messages_per_second = 5}, "too_fast", Limit::message_rate}}) {
    LimitRig limit(limits);
    Remote& remote = limit.rig.join();
    for (int i = 0; i < 20; ++i) remote.client.send({"hello"});
    limit.expect_only(bound);
    EXPECT_EQ(remote.reason(), reason);
  }
}

TEST(Limits, AFloodDownTheStreamIsCountedThoughNoneOfItOpens) {
  LimitRig limit({});
  Remote& remote = limit.rig.join();
  for (int i = 0; i < 1100; ++i) limit.rig.lobby().received(remote.line->stream, "", limit.rig.now());
  limit.expect_only(Limit::packet_rate);
  EXPECT_EQ(remote.reason(), "too_fast");
}

TEST(Limits, ASessionCannotAskForBaselinesWithoutEnd) {
  LimitRig limit({});
  Remote& remote = limit.rig.add();
  const Wiretap tap(*remote.line);
  limit.rig.run(1s);
  remote.frozen = true;
  v1::Frame frame;
  frame.mutable_hello()->set_version(net::protocol_version);
  frame.mutable_hello()->set_resume_connection(tap.connection);
  frame.mutable_hello()->set_resume_secret(tap.resume_secret);
  remote.line->tap_down = nullptr;
  for (int i = 0; i < 20; ++i)
    limit.rig.lobby().received(limit.rig.open_stream(), frame.SerializeAsString(), limit.rig.now());
  limit.expect_only(Limit::resume_rate, 12);
}

TEST(Limits, AClientThatAcknowledgesNothingIsTooSlowOrTimesOut) {
  for (const auto& [messages, reason, bound] :
       {std::tuple{1, "too_slow", Limit::backlog}, {0, "timed_out", Limit::grace}}) {
    LimitRig limit({.grace = 5s, .backlog = 16});
    Remote& remote = limit.rig.join();
    limit.rig.hooks.tick = [&, sends = messages > 0](Match& match) {
      if (sends) match.send({"news"});
    };
    remote.frozen = true;
    limit.rig.run(6s);
    remote.frozen = false;
    limit.expect_only(bound);
    EXPECT_EQ(remote.reason(), reason);
  }
}

TEST(Nonsense, AClientThatIsToldOfMoreThanAMatchCanHoldEnds) {
  LimitRig limit({});
  v1::Frame frame;
  frame.mutable_last_events()->set_first(1000);
  for (int i = 0; i < 1000; ++i) {
    v1::Event event;
    event.mutable_value()->set_name(std::to_string(i));
    event.mutable_value()->set_number(1);
    frame.mutable_last_events()->add_items(event.SerializeAsString());
  }
  limit.rig.send(limit.bystander.line->stream, frame.SerializeAsString(), net::Queueing::keep);
  limit.rig.run(1s);
  EXPECT_EQ(limit.bystander.reason(), "protocol_error");
}

TEST(Nonsense, AClientThatIsSentItSaysSoAndEnds) {
  v1::Frame baseline;
  baseline.mutable_baseline()->mutable_snapshot()->set_tick(1000);
  baseline.mutable_baseline()->mutable_snapshot()->add_facts()->set_kind(99);
  v1::Frame world;
  world.mutable_world()->set_packed("a second world");
  for (const std::string& frame :
       {std::string("\xFF\xFF\xFF"), baseline.SerializeAsString(), world.SerializeAsString()}) {
    LimitRig limit({});
    limit.rig.send(limit.bystander.line->stream, frame, net::Queueing::keep);
    limit.rig.run(1s);
    EXPECT_EQ(limit.bystander.reason(), "protocol_error");
    EXPECT_TRUE(
        contains(limit.bystander.client.ending().value_or(Ending{}).text, "the server sent nonsense"));
  }
}

}  // namespace
}  // namespace tilewire::test
