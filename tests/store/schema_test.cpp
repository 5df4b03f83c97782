#include "store/schema.hpp"

#include <sstream>

#include "content/io/files.hpp"
#include "databases.hpp"
#include "store/identity.hpp"
#include "store/tables.hpp"

namespace tilewire::test {
namespace {

/// Each line of a fixture is a statement or a comment.
void load_fixture(store::Database& database, std::size_t version) {
  for (const char* table : {"store", "results", "documents", "scores"})
    database.run(std::string("DROP TABLE IF EXISTS tilewire_") + table, {});
  std::istringstream lines(
      content::read_file(source_file("tests/store/fixtures/version-" + std::to_string(version) + ".sql")));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("--")) database.run(line, {});
  }
}

using StoreSchema = WithDatabase;
TILEWIRE_ON_BOTH_DATABASES(StoreSchema);

TEST_P(StoreSchema, TheFixtureOfEachVersionOpensAndTakesWrites) {
  for (std::size_t version = 1; version <= store::migrations().size(); ++version) {
    load_fixture(*location().open(), version);
    store::Tables tables(location());
    EXPECT_TRUE(contains(tables.read_results({.match = "final"}).at(0).json, R"("winning_team":"red")"));
    EXPECT_EQ(tables.read_top({"times", true}, 9), (store::Entries{{"ada", 61.25}, {"grace", 61.25}}));
    EXPECT_EQ(tables.read_document(store::key_identity("the-key-of-grace")), R"({"visits":1})");
    EXPECT_EQ(tables.read_document(store::account_identity("deleted")), std::nullopt);

    tables.begin();
    const store::Document ada = tables.load_document(store::account_identity("account-42")).document;
    EXPECT_EQ(ada.json, R"({"bag":["key","sword"],"best":{"[7]":1.5},"visits":4})");
    EXPECT_TRUE(tables.write(store::Document{ada.player, ada.session, 1}));
    tables.write(store::Result{"new", "next", "{}"});
    tables.commit();
    EXPECT_EQ(tables.read_results({.match = "next"}).at(0).serial, 2);
  }
}

TEST_P(StoreSchema, AMigrationIsWholeOrNothingAndAnOlderServerThenStopsWriting) {
  store::Tables older(location());
  std::vector<store::Migration> known(store::migrations().begin(), store::migrations().end());
  known.push_back({"CREATE TABLE tilewire_later (x BIGINT)", "NOT SQL"});
  EXPECT_NE(error_of([&] { store::migrate(*location().open(), known); }), "");
  EXPECT_FALSE(location().open()->has_table("tilewire_later"));

  known.back().pop_back();
  store::migrate(*location().open(), known);
  store::migrate(*location().open(), known);
  EXPECT_TRUE(location().open()->has_table("tilewire_later"));
  EXPECT_TRUE(contains(error_of([&] { older.begin(); }), "upgrade the server"));
}

TEST_P(StoreSchema, ANewerStoreIsRefusedUntouched) {
  load_fixture(*location().open(), 1);
  sql("UPDATE tilewire_store SET version = 999");
  // PostgreSQL gives each transaction that writes a new id.
  const auto state = [&] {
    return postgres ? sql("SELECT pg_current_snapshot()")[0][0] : content::read_file(address());
  };
  const std::string before = state();
  const Outcome outcome = run({"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--admin",
                               "127.0.0.1:0", "--store", address()});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "it has version 999, and this server knows only up to"));
  EXPECT_EQ(outcome.err.find(PostgresServer::password), std::string::npos);
  EXPECT_TRUE(state() == before);
}

}  // namespace
}  // namespace tilewire::test
