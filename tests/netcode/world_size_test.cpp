// A client or a replay takes no more memory for a world than its caller allows.
#include <fstream>

#include "net/codec/recording_file.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"
#include "tilewire/v1/recording.pb.h"
#include "tilewire/v1/world.pb.h"

namespace tilewire::test {
namespace {

/// The most address space that this process has had, in KiB.
std::size_t peak_address_space() {
  std::ifstream status("/proc/self/status");
  std::size_t kib = 0;
  for (std::string word; status >> word;) {
    if (word == "VmPeak:") status >> kib;
  }
  return kib;
}

std::string error_of_opening(const std::string& blocks) {
  return error_of([&] { Replay::open(Scratch().write("huge.twrec", net::recording_start() + blocks)); });
}

/// The block of a recording that has this world and nothing else.
std::string block_with_world(const std::string& packed) {
  v1::RecordingBlock block;
  block.mutable_header()->set_world(packed);
  return net::packed_block(block.SerializeAsString());
}

/// A zstd frame that holds one byte, and whose header says that it holds this many times 16 MiB.
std::string frame_that_claims(char size) {
  return std::string("\x28\xB5\x2F\xFD\x80\x00\x00\x00\x00", 9) + size + std::string("\x09\x00\x00x", 4);
}

TEST(WorldSize, NoMemoryIsReservedForASizeThatIsOnlyClaimed) {
  const std::size_t before = peak_address_space();
  EXPECT_TRUE(contains(error_of_opening(block_with_world(frame_that_claims(15))), "malformed world"));
  EXPECT_TRUE(contains(error_of_opening(block_with_world(frame_that_claims(100))),
                       "a world would take over 256 MiB"));
  EXPECT_LT(peak_address_space() - before, 32U << 10);
}

TEST(WorldSize, ASmallFileWhoseShapesWouldTakeTooMuchMemoryIsRefusedBeforeTheyAreBuilt) {
  v1::WorldDef world;
  v1::Tile& tile = *world.mutable_map()->add_tiles();
  for (int i = 0; i < 14000; ++i) tile.add_shape();
  const Scratch scratch;
  const std::string file = scratch.write(
      "huge.twrec", net::recording_start() + block_with_world(net::compress(world.SerializeAsString())));
  EXPECT_TRUE(contains(error_of([&] { Replay::open(file, {.max_world_bytes = 1 << 20}); }),
                       "a world would take over 1 MiB"));
}

TEST(WorldSize, TheCallerSetsTheLimitForAClientAndForAReplay) {
  // Each cell takes 5 bytes, so this world takes 1.2 MiB.
  Rig rig(game_of(std::string(tank_game) + tank_tiles, Rows(500, "#" + std::string(499, '.'))),
          {.records = true});
  EXPECT_EQ(rig.join({}, {.max_world_bytes = 2 << 20}).client.state(), ClientState::playing);
  const Remote& refused = rig.join({}, {.max_world_bytes = 1 << 20});
  EXPECT_EQ(refused.reason(), "world_too_large");
  EXPECT_EQ(refused.client.ending().value_or(Ending{}).text,
            "a world would take over 1 MiB of memory, which is this client's limit in `max_world_bytes`");

  const Scratch scratch;
  const std::string file = scratch.write("match.twrec", rig.recording);
  EXPECT_TRUE(Replay::open(file, {.max_world_bytes = 2 << 20}).ready());
  EXPECT_TRUE(contains(error_of([&] { Replay::open(file, {.max_world_bytes = 1 << 20}); }),
                       "match.twrec: it is too large: a world would take over 1 MiB of memory"));
}

}  // namespace
}  // namespace tilewire::test
