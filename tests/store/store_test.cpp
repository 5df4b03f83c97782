#include "store/store.hpp"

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

TEST(StoreOnPostgres, ASilentDatabaseIsAnErrorAndNoHang) {
  const PostgresServer postgres;
  EXPECT_TRUE(
      contains(error_of([&] { store::open_postgres(postgres.url())->run("SELECT pg_sleep(600)", {}); }),
               "has not answered"));
}

}  // namespace
}  // namespace tilewire::test
