#include "store/store.hpp"

#include <atomic>

#include "databases.hpp"

namespace tilewire::test {
namespace {

/// Waits for an answer, which comes after all earlier writes.
std::optional<std::vector<store::StoredResult>> results_in(store::Store& from) {
  std::optional<std::vector<store::StoredResult>> results;
  bool answered = false;
  from.read_results({}, [&](auto answer) {
    results = std::move(answer);
    answered = true;
  });
  EXPECT_TRUE(eventually([&] {
    from.run_callbacks();
    return answered;
  }));
  return results;
}

using StoreThread = WithDatabase;
TILEWIRE_ON_BOTH_DATABASES(StoreThread);

TEST_P(StoreThread, TwoStoresOpenAndWriteAtOnceAndCloseWritesAll) {
  const auto write_many = [&] {
    store::Store each({location(), [] {}});
    for (int i = 0; i < 400; ++i) each.add_result("a", "{}");
  };
  std::thread other(write_many);
  write_many();
  other.join();
  EXPECT_EQ(sql("SELECT COUNT(*), MAX(serial) FROM tilewire_results")[0], (store::Row{"800", "800"}));
}

TEST(StoreOnPostgres, ARefusedValueIsDroppedAloneAndARestartIsNotNoticed) {
  PostgresServer postgres;
  std::vector<store::Store::Notice> notices;
  store::Store tested({store::Location(postgres.url()), [] {},
                       [&](auto notice, const std::string& /*detail*/) { notices.push_back(notice); }});
  for (const char* json : {"{1}", "\xff", "{2}"}) tested.add_result("a", json);
  EXPECT_EQ(results_in(tested).value().size(), 2U);
  EXPECT_EQ(tested.counts().dropped, 1U);

  postgres.crash();
  postgres.start();
  EXPECT_EQ(results_in(tested).value().size(), 2U);
  EXPECT_EQ(notices, std::vector{store::Store::Notice::write_dropped});
}

TEST(StoreOnPostgres, ASilentDatabaseIsAnErrorAndTheStatementIsNotLeftRunning) {
  const PostgresServer postgres;
  EXPECT_TRUE(
      contains(error_of([&] { store::open_postgres(postgres.url())->run("SELECT pg_sleep(600)", {}); }),
               "has not answered"));
  const auto watcher = store::open_postgres(postgres.url());
  EXPECT_TRUE(eventually([&] {
    return watcher->run("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'", {}).empty();
  }));
}

TEST(StoreOnPostgres, ADatabaseThatCannotHoldEveryNameIsRefused) {
  const PostgresServer postgres;
  store::open_postgres(postgres.url())->run("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0", {});
  EXPECT_TRUE(contains(error_of([&] { store::open_postgres(postgres.url() + "&dbname=latin"); }),
                       "its encoding is LATIN1"));
}

TEST(StoreQueue, AReadFailsAtOnceWhileTooManyWait) {
  // The store's thread is held up after its first batch.
  std::atomic<bool> is_held = false;
  std::mutex gate;
  store::Store tested({store::Location(), [&] {
                         is_held = true;
                         const std::scoped_lock pass(gate);
                       }});
  const std::scoped_lock closed_gate(gate);
  tested.add_result("a", "{}");
  ASSERT_TRUE(eventually([&] { return is_held.load(); }));
  std::size_t asked = 0;
  for (bool failed = false; !failed && asked <= store::Store::max_requests; ++asked)
    tested.read_document("ada", [&](const auto& json) { failed = !json; });
  EXPECT_EQ(asked, store::Store::max_requests + 1);
  EXPECT_EQ(tested.counts().failed_requests, 1U);
}

}  // namespace
}  // namespace tilewire::test
