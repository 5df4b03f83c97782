#include "store/tables.hpp"

#include <fstream>
#include <limits>

#include "databases.hpp"
#include "store/identity.hpp"

namespace tilewire::test {
namespace {

using store::Document;
using store::Entries;
using store::Score;

bool commit_write(store::Tables& tables, const store::Write& write) {
  tables.begin();
  const bool written = tables.write(write);
  tables.commit();
  return written;
}

Document load_and_set(store::Tables& tables, const std::string& json) {
  tables.begin();
  const Document loaded = tables.load_document("ada").document;
  tables.commit();
  return {loaded.player, loaded.session, 1, json};
}

using StoreTables = WithDatabase;
TILEWIRE_ON_BOTH_DATABASES(StoreTables);

TEST_P(StoreTables, ResultsAreNumberedOnceAcrossServersAndRetries) {
  store::Tables first(location());
  store::Tables second(location());
  commit_write(first, store::Result{"x-1", "a", "{1}"});
  commit_write(second, store::Result{"y-1", "b", "{2}"});
  commit_write(first, store::Result{"x-1", "a", "{1}"});
  first.begin();
  for (int i = 3; i <= 1030; ++i) first.write(store::Result{"x-" + std::to_string(i), "c", "{}"});
  first.commit();

  const auto last = second.read_results({});
  ASSERT_EQ(last.size(), 1024U);
  EXPECT_EQ(last.front().serial, 7);
  EXPECT_EQ(last.back().serial, 1030);
  EXPECT_EQ(second.read_results({.after = 0}).back().serial, 1024);
  const auto of_b = first.read_results({.match = "b"});
  ASSERT_EQ(of_b.size(), 1U);
  EXPECT_EQ(of_b[0].serial, 2);
  EXPECT_EQ(of_b[0].json, "{2}");
}

TEST_P(StoreTables, ADocumentIsNeverReplacedByAnOlderOneOrBroughtBackAfterItsDeletion) {
  store::Tables first(location());
  store::Tables second(location());
  const Document early = load_and_set(first, "early");
  const Document late = load_and_set(second, "late");
  EXPECT_TRUE(commit_write(first, early));
  EXPECT_TRUE(commit_write(second, Document{"ada", late.session, 2, "latest"}));
  EXPECT_FALSE(commit_write(second, late));
  EXPECT_FALSE(commit_write(first, Document{"ada", early.session, 99, "early again"}));
  EXPECT_EQ(first.read_document("ada"), "latest");

  first.begin();
  EXPECT_EQ(first.delete_document("ada"), "latest");
  first.commit();
  EXPECT_FALSE(commit_write(second, Document{"ada", late.session, 3, "ghost"}));
  EXPECT_EQ(second.read_document("ada"), std::nullopt);
  EXPECT_TRUE(commit_write(second, load_and_set(second, "new")));
}

TEST_P(StoreTables, ABoardKeepsEachPlayersBestExactlyWithTiesInOrderOfArrival) {
  store::Tables tables(location());
  const std::string sql_name = "'); DROP TABLE tilewire_scores;-- $1 \\";
  const store::Board low{"low", true};
  const store::Board high{"high", false};
  const std::vector<std::string> players{"z", store::account_identity(std::string("a\0b", 3)),
                                         store::account_identity(std::string("a\0c", 3)),
                                         store::account_identity(std::string(5000, 'x'))};
  for (const store::Board& board : {low, high}) {
    commit_write(tables, Score{board, players[0], {"zed", 5}});
    commit_write(tables, Score{board, players[1], {sql_name, 5}});
    commit_write(tables, Score{board, players[0], {"zed again", 5}});
    commit_write(tables, Score{board, players[2], {"small", 0.1 + 0.2}});
    commit_write(tables, Score{board, players[2], {"large", 1e300}});
    commit_write(tables, Score{board, players[3], {"", -1}});
  }
  EXPECT_EQ(tables.read_top(low, 9), (Entries{{"", -1}, {"small", 0.1 + 0.2}, {"zed", 5}, {sql_name, 5}}));
  EXPECT_EQ(tables.read_top(high, 3), (Entries{{"large", 1e300}, {"zed", 5}, {sql_name, 5}}));
}

TEST_P(StoreTables, AScoreMayBeAnyFiniteNumberAndAnEditedRowCannotBringAnother) {
  using Limits = std::numeric_limits<double>;
  store::Tables tables(location());
  const store::Board board{"low", true};
  const Entries entries{
      {"a", Limits::lowest()}, {"b", Limits::denorm_min()}, {"c", 0x1p63}, {"d", Limits::max()}};
  for (const LeaderboardEntry& entry : entries) commit_write(tables, Score{board, entry.name, entry});
  EXPECT_EQ(tables.read_top(board, 9), entries);
  sql(std::string("UPDATE tilewire_scores SET score = ") + (postgres ? "'NaN'" : "9e999"));
  EXPECT_THROW(tables.read_top(board, 9), store::BadValue);
}

TEST_P(StoreTables, APlayerCanStillSaveAfterABackupWasRestoredDuringHerSession) {
  store::Tables tables(location());
  sql("UPDATE tilewire_store SET counter = 1000");
  const Document playing = load_and_set(tables, "playing");
  sql("UPDATE tilewire_store SET counter = 0");
  EXPECT_TRUE(commit_write(tables, playing));
  EXPECT_TRUE(commit_write(tables, load_and_set(tables, "next day")));
}

TEST_P(StoreTables, AStoreThatCannotBeWrittenIsNotOpened) {
  const store::Tables first(location());
  if (postgres) {
    sql("ALTER DATABASE postgres SET default_transaction_read_only = on");
  } else {
    // Permissions do not stop root. This byte is the version of the format that a writer must know.
    std::fstream(address()).seekp(18).put(3);
  }
  EXPECT_TRUE(contains(error_of([&] { store::Tables{location()}; }), postgres ? "read-only" : "readonly"));
}

TEST(StoreInMemory, DeletedDocumentsAreForgottenToo) {
  store::Tables tables{store::Location()};
  tables.begin();
  for (std::int64_t i = 1; i <= store::Tables::documents_in_memory + 1024; ++i)
    tables.delete_document(std::to_string(i));
  EXPECT_EQ(tables.load_document("1024").written_in, 0);
  EXPECT_EQ(tables.load_document("1025").written_in, 1025);
}

TEST(StoreInMemory, ItForgetsWhatIsBeyondItsBounds) {
  store::Tables tables{store::Location()};
  const store::Board board{"best", false};
  constexpr std::int64_t count = store::Tables::documents_in_memory + 1024;
  tables.begin();
  for (std::int64_t i = 1; i <= count; ++i) {
    tables.write(Document{std::to_string(i), i, 1});
    tables.write(Score{board, std::to_string(i), {"", static_cast<double>(-i)}});
    if (i <= 1030) tables.write(store::Result{std::to_string(i), "", "{}"});
  }
  tables.commit();
  EXPECT_EQ(tables.read_results({.after = 0}).front().serial, 7);
  EXPECT_FALSE(tables.read_document("1024"));
  EXPECT_TRUE(tables.read_document("1025"));
  const Entries all = tables.read_top(board, count);
  EXPECT_EQ(std::ssize(all), store::Tables::scores_in_memory);
  EXPECT_EQ(all.front().score, -1);
}

}  // namespace
}  // namespace tilewire::test
