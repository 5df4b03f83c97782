#include "net/world/world_codec.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

TEST(WorldCodec, AWorldSurvivesTheJourneyAndADamagedOneIsRefused) {
  const GamePtr game = game_of(std::string(tank_game) + tank_tiles, {"#%~/", "...."});
  constexpr std::size_t max_bytes = 1 << 20;
  EXPECT_EQ(net::pack_world(net::unpack_world(game->packed, max_bytes)), game->packed);
  EXPECT_EQ(error_of([&] { net::unpack_world(game->packed.substr(0, game->packed.size() - 1), max_bytes); }),
            "malformed world");

  sim::WorldDef def = game->def();
  def.kinds[0].shape[0].storage[1] = def.kinds[0].shape[0].storage[0];
  EXPECT_EQ(error_of([&] { sim::CompiledWorld(net::unpack_world(net::pack_world(def), max_bytes), {}); }),
            "the kind \"tank\" has an invalid shape");
}

}  // namespace
}  // namespace tilewire::test
