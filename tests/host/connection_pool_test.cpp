#include "host/gateway/connection_pool.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

using Eviction = host::ConnectionPool::Eviction;
using Evictions = std::vector<std::pair<std::string, Eviction>>;

class ConnectionPoolTest : public testing::Test {
 protected:
  host::ConnectionPool::Ticket add(const std::string& name, const std::string& address, net::Time now = {}) {
    return pool.add(address, now, [this, name](Eviction why) { evicted.emplace_back(name, why); });
  }

  host::ConnectionPool pool{{.connections = 3, .connections_per_address = 2, .timeout = 5s}};
  Evictions evicted;
};

TEST_F(ConnectionPoolTest, AnAddressAtItsLimitLosesOnlyItsOwnOldestConnection) {
  add("bystander", "a");
  for (const char* name : {"first", "second", "third"}) add(name, "b");
  EXPECT_EQ(evicted, (Evictions{{"first", Eviction::address_full}}));
}

TEST_F(ConnectionPoolTest, AFullPoolLosesItsOldestAndLoopbackHasNoLimitOfItsOwn) {
  for (const char* name : {"first", "second", "third", "fourth"}) add(name, "");
  EXPECT_EQ(evicted, (Evictions{{"first", Eviction::pool_full}}));
  EXPECT_EQ(pool.size(), 3U);
}

TEST_F(ConnectionPoolTest, AFullPoolTakesFromTheAddressThatHasTheMost) {
  add("player", "c");
  for (const char* name : {"first", "second"}) add(name, "b");
  add("newcomer", "a");
  add("another", "d");
  EXPECT_EQ(evicted, (Evictions{{"first", Eviction::pool_full}, {"player", Eviction::pool_full}}));
}

TEST_F(ConnectionPoolTest, AnAddressIsNoLongerTheBusiestOnceItsConnectionHasLeft) {
  add("oldest", "a");
  add("stays", "b");
  pool.remove(add("leaves", "b"));
  for (const char* address : {"c", "d", "e"}) add("newcomer", address);
  EXPECT_EQ(evicted, (Evictions{{"oldest", Eviction::pool_full}, {"stays", Eviction::pool_full}}));
}

TEST_F(ConnectionPoolTest, OnlyAConnectionThatIsStillThereTimesOut) {
  pool.remove(add("gone", "a"));
  add("early", "a");
  add("late", "a", 2s);
  pool.poll(6s);
  EXPECT_EQ(evicted, (Evictions{{"early", Eviction::timed_out}}));
}

}  // namespace
}  // namespace tilewire::test
