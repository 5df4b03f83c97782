#include "store/schema.hpp"

#include <fmt/core.h>

#include "base/parse_integer.hpp"

namespace tilewire::store {
namespace {

std::int64_t version_of(Database& database) {
  if (!database.has_table("tilewire_store")) return 0;
  const std::vector<Row> rows = database.run("SELECT version FROM tilewire_store", {});
  if (rows.size() != 1 || to_integer(rows[0][0]) < 1) throw Error("its table tilewire_store is damaged");
  return to_integer(rows[0][0]);
}

}  // namespace

// Stores of each version exist, so never change a migration. Add one, and a fixture in tests/store/.
std::span<const Migration> migrations() {
  static const std::vector<Migration> all{{
      "CREATE TABLE tilewire_store (version BIGINT NOT NULL, counter BIGINT NOT NULL)",
      "INSERT INTO tilewire_store VALUES (0, 0)",
      "CREATE TABLE tilewire_results (serial BIGINT PRIMARY KEY, write_id TEXT NOT NULL UNIQUE, "
      "match_name TEXT NOT NULL, body TEXT NOT NULL)",
      "CREATE INDEX tilewire_results_by_match ON tilewire_results (match_name, serial)",
      "CREATE TABLE tilewire_documents (player TEXT PRIMARY KEY, session BIGINT NOT NULL, "
      "revision BIGINT NOT NULL, body TEXT)",
      "CREATE TABLE tilewire_scores (board TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, "
      "score DOUBLE PRECISION NOT NULL, arrival BIGINT NOT NULL, PRIMARY KEY (board, player))",
      "CREATE INDEX tilewire_lowest_scores ON tilewire_scores (board, score, arrival)",
      "CREATE INDEX tilewire_highest_scores ON tilewire_scores (board, score DESC, arrival)",
  }};
  return all;
}

void check_version(std::int64_t version, std::span<const Migration> known) {
  if (version <= std::ssize(known)) return;
  throw Error(fmt::format("it has version {}, and this server knows only up to {}, so upgrade the server",
                          version, known.size()));
}

void migrate(Database& database, std::span<const Migration> known) {
  const std::int64_t found = version_of(database);
  check_version(found, known);
  if (found == std::ssize(known)) return;
  database.begin();
  // Another server may have been first.
  const std::int64_t version = version_of(database);
  check_version(version, known);
  for (const Migration& migration : known.subspan(static_cast<std::size_t>(version))) {
    for (const std::string& statement : migration) database.run(statement, {});
  }
  database.run("UPDATE tilewire_store SET version = $1", {std::int64_t{std::ssize(known)}});
  database.run("COMMIT", {});
}

std::int64_t to_integer(const std::string& column) {
  const auto value = parse_integer<std::int64_t>(column);
  if (!value) throw BadValue("a column that must hold a whole number does not");
  return *value;
}

}  // namespace tilewire::store
