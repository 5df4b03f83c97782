#include <gtest/gtest-spi.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "content/io/files.hpp"
#include "support/fake_sidecar.hpp"
#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/swagger.hpp"

namespace tilewire::test {
namespace {

Serving in_fleet(const FakeSidecar& sidecar, const Words& flags = {}) {
  return Serving("sandbox", Words{"--agones"} + flags, {.environment = {sidecar.variable()}});
}

TEST(Agones, AServerIsAllocatedTwiceEmptiesAndIsReadyAgain) {
  FakeSidecar sidecar;
  sidecar.start();
  Serving server = in_fleet(sidecar);
  ASSERT_TRUE(sidecar.reaches("Ready", 0));
  EXPECT_EQ(sidecar.when_ready().annotations["agones.dev/sdk-fingerprint"], server.fingerprint);

  sidecar.allocate();
  sidecar.allocate();
  Client first = joined({.address = server.address(), .match = "first"});
  ASSERT_TRUE(sidecar.pinged(4));
  EXPECT_EQ(sidecar.resource().count, 2);
  first.leave();
  // The players of the second allocation have not joined yet.
  ASSERT_TRUE(sidecar.reaches("Allocated", 1));
  ASSERT_TRUE(sidecar.pinged(4));
  EXPECT_EQ(sidecar.calls("/ready"), 1);

  Client second = joined({.address = server.address(), .match = "second"});
  second.leave();
  ASSERT_TRUE(sidecar.reaches("Ready", 0));
  EXPECT_EQ(sidecar.calls("/allocate"), 0);

  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
  EXPECT_EQ(sidecar.calls("/shutdown"), 1);
}

TEST(Agones, AMatchThatWasNotAllocatedIsCountedSoThatAScaleDownSparesIt) {
  FakeSidecar sidecar;
  sidecar.start();
  const Serving server = in_fleet(sidecar, {"--max-matches", "3"});
  ASSERT_TRUE(sidecar.reaches("Ready", 0));
  Client client = joined({.address = server.address()});
  ASSERT_TRUE(sidecar.reaches("Allocated", 1));
  EXPECT_EQ(sidecar.resource().capacity, 3);
  client.leave();
  EXPECT_TRUE(sidecar.reaches("Ready", 0));
}

TEST(Agones, AnAllocationThatNobodyUsesIsGivenBackWithOrWithoutACounter) {
  for (const std::optional<std::int64_t> capacity : {std::optional<std::int64_t>(4), {}}) {
    FakeSidecar sidecar(capacity);
    sidecar.start();
    const Serving server = in_fleet(sidecar, {"--claim-seconds", "2"});
    ASSERT_TRUE(sidecar.reaches("Ready", 0));
    sidecar.allocate();
    ASSERT_TRUE(sidecar.pinged(2));
    EXPECT_EQ(sidecar.calls("/ready"), 1);
    EXPECT_TRUE(sidecar.reaches("Ready", 0));
  }
}

TEST(Agones, ASidecarThatStartsLateOrGoesAwayStopsNoMatchAndItsStateIsCorrected) {
  FakeSidecar sidecar;
  Serving server = in_fleet(sidecar, {"--grace-seconds", "600"});
  ASSERT_TRUE(server.prints("agones does not answer"));
  sidecar.start();
  ASSERT_TRUE(sidecar.reaches("Ready", 0));
  sidecar.allocate();
  sidecar.allocate();
  Client stays = joined({.address = server.address(), .match = "stays"});
  Client goes = joined({.address = server.address(), .match = "goes"});
  ASSERT_TRUE(sidecar.pinged(4));

  sidecar.stop();
  ASSERT_TRUE(server.prints("agones does not answer", 2));
  goes.leave();
  EXPECT_TRUE(reaches_udp(stays));
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  sidecar.start();
  EXPECT_TRUE(sidecar.reaches("Allocated", 1));
  EXPECT_EQ(sidecar.calls("/ready"), 1);

  sidecar.stop();
  stays.leave();
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Agones, AShutdownDrainsTheServerWhichTakesNoMoreAllocations) {
  FakeSidecar sidecar;
  sidecar.start();
  Serving server = in_fleet(sidecar, {"--drain-seconds", "600"});
  Client client = joined({.address = server.address()});
  ASSERT_TRUE(sidecar.reaches("Allocated", 1));
  sidecar.set_state("Shutdown");
  EXPECT_TRUE(plays_until(client, [&] { return sidecar.resource().capacity == 0; }));
  EXPECT_EQ(ask(server, "GET /readyz").status, 503);
  EXPECT_TRUE(sidecar.pinged(2));
  client.leave();
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Agones, ARetiringServerOffersNoFreeRoomAndShutsDownAfterItsLastMatch) {
  ASSERT_TRUE(contains(content::read_file(source_file("deploy/agones/fleet.yaml")), "tilewire/retiring:"));
  FakeSidecar sidecar;
  sidecar.start();
  Serving server = in_fleet(sidecar, {"--grace-seconds", "600"});
  ASSERT_TRUE(sidecar.reaches("Ready", 0));
  sidecar.allocate();
  sidecar.allocate();
  Client first = joined({.address = server.address(), .match = "first"});
  sidecar.set_label("tilewire/retiring", "true");
  ASSERT_TRUE(eventually([&] { return sidecar.resource().capacity == 2; }));
  first.leave();
  ASSERT_TRUE(eventually([&] { return sidecar.resource().capacity == 1; }));

  // The match that was allocated before the label came may still start.
  Client second = joined({.address = server.address(), .match = "second"});
  EXPECT_TRUE(reaches_udp(second));
  second.leave();
  ASSERT_TRUE(sidecar.reaches("Shutdown", 0));
  EXPECT_EQ(server.wait().status, 0);
  EXPECT_EQ(sidecar.calls("/ready"), 1);
}

TEST(Agones, TheFakeSidecarRefusesWhatTheSwaggerFilesDoNotAllow) {
  TILEWIRE_NEEDS_SHARED();
  EXPECT_NONFATAL_FAILURE(expect_agones_request("GET", "/ready", {}), "no GET /ready");
  EXPECT_FATAL_FAILURE(expect_agones_request("POST", "/ready", nullptr), "object");
  EXPECT_FATAL_FAILURE(expect_agones_request("PATCH", "/v1beta1/counters/x", {{"countDiff", -1}}), "string");
  EXPECT_FATAL_FAILURE(expect_agones_request("PATCH", "/v1beta1/counters/x", {{"diff", "1"}}),
                       "no field diff");
}

}  // namespace
}  // namespace tilewire::test
