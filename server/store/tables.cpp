#include "store/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "store/schema.hpp"

namespace tilewire::store {
namespace {

constexpr std::int64_t rows_between_trims = 1024;

std::string_view best_first(const Board& board) {
  return board.lowest_is_best ? "ORDER BY score, arrival" : "ORDER BY score DESC, arrival";
}

double to_real(const std::string& column) {
  double value = 0;
  if (std::from_chars(column.data(), column.data() + column.size(), value).ec != std::errc{} ||
      !std::isfinite(value))
    throw BadValue("a column that must hold a finite number does not");
  return value;
}

}  // namespace

Tables::Tables(const Location& location) : database_(location.open()), in_memory_(location.in_memory()) {
  migrate(*database_);
  // SQLite opens a file that it cannot write, and PostgreSQL lets a client into a standby.
  begin();
  database_->run("UPDATE tilewire_store SET counter = counter + 1", {});
  roll_back();
}

void Tables::begin() {
  database_->begin();
  const std::vector<Row> rows = database_->run("SELECT version, counter FROM tilewire_store", {});
  if (rows.empty()) throw Error("its table tilewire_store is empty");
  // A newer server may have migrated the store since it was opened.
  check_version(to_integer(rows[0][0]));
  counter_ = to_integer(rows[0][1]);
}

void Tables::commit() {
  database_->run("UPDATE tilewire_store SET counter = $1 WHERE counter <> $1", {counter_});
  database_->run("COMMIT", {});
}

void Tables::roll_back() { database_->run("ROLLBACK", {}); }

bool Tables::write(const Write& write) {
  if (const auto* result = std::get_if<Result>(&write)) add_result(*result);
  if (const auto* score = std::get_if<Score>(&write)) add_score(*score);
  const auto* document = std::get_if<Document>(&write);
  return document == nullptr || save_document(*document);
}

bool Tables::is_time_to_trim(std::int64_t& rows) const {
  return in_memory_ && ++rows % rows_between_trims == 0;
}

void Tables::add_result(const Result& result) {
  database_->run(
      "INSERT INTO tilewire_results (serial, write_id, match_name, body) "
      "VALUES ((SELECT COALESCE(MAX(serial), 0) + 1 FROM tilewire_results), $1, $2, $3) "
      "ON CONFLICT (write_id) DO NOTHING",
      {result.write_id, result.match, result.json});
  if (!in_memory_) return;
  database_->run(
      "DELETE FROM tilewire_results WHERE serial <= (SELECT MAX(serial) FROM tilewire_results) - $1",
      {results_in_memory});
}

bool Tables::save_document(const Document& document) {
  // A store that has been restored from a backup has not given out this session. Later ones must be higher.
  counter_ = std::max(counter_, document.session);
  const std::vector<Row> written = database_->run(
      "INSERT INTO tilewire_documents AS kept (player, session, revision, body) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (player) DO UPDATE "
      "SET session = excluded.session, revision = excluded.revision, body = excluded.body "
      "WHERE (kept.session, kept.revision) <= (excluded.session, excluded.revision) RETURNING 1",
      {document.player, document.session, document.revision, document.json});
  trim_documents();
  return !written.empty();
}

void Tables::trim_documents() {
  if (!is_time_to_trim(documents_written_)) return;
  database_->run(
      "DELETE FROM tilewire_documents WHERE player IN "
      "(SELECT player FROM tilewire_documents ORDER BY session DESC LIMIT -1 OFFSET $1)",
      {documents_in_memory});
}

void Tables::add_score(const Score& score) {
  const Board& board = score.board;
  database_->run(fmt::format("INSERT INTO tilewire_scores AS kept (board, player, name, score, arrival) "
                             "VALUES ($1, $2, $3, $4, $5) ON CONFLICT (board, player) DO UPDATE "
                             "SET name = excluded.name, score = excluded.score, arrival = excluded.arrival "
                             "WHERE excluded.score {} kept.score",
                             board.lowest_is_best ? '<' : '>'),
                 {board.name, score.player, score.entry.name, score.entry.score, ++counter_});
  if (!is_time_to_trim(scores_written_[board.name])) return;
  database_->run(fmt::format("DELETE FROM tilewire_scores WHERE board = $1 AND player IN "
                             "(SELECT player FROM tilewire_scores WHERE board = $1 {} LIMIT -1 OFFSET $2)",
                             best_first(board)),
                 {board.name, scores_in_memory});
}

LoadedDocument Tables::load_document(const std::string& player) {
  LoadedDocument loaded{{.player = player, .session = ++counter_}};
  for (Row& row :
       database_->run("SELECT session, body FROM tilewire_documents WHERE player = $1", {player})) {
    loaded.written_in = to_integer(row[0]);
    if (!row[1].empty()) loaded.document.json = std::move(row[1]);
  }
  return loaded;
}

std::optional<std::string> Tables::delete_document(const std::string& player) {
  std::optional<std::string> json = read_document(player);
  // The row stays, with no body and a new session, to keep out the writes that are still on their way.
  database_->run(
      "INSERT INTO tilewire_documents (player, session, revision) VALUES ($1, $2, 0) "
      "ON CONFLICT (player) DO UPDATE SET session = excluded.session, revision = 0, body = NULL",
      {player, ++counter_});
  trim_documents();
  return json;
}

std::optional<std::string> Tables::read_document(const std::string& player) {
  std::vector<Row> rows =
      database_->run("SELECT body FROM tilewire_documents WHERE player = $1 AND body IS NOT NULL", {player});
  return rows.empty() ? std::nullopt : std::optional(std::move(rows[0][0]));
}

std::vector<StoredResult> Tables::read_results(const ResultFilter& filter) {
  std::vector<Parameter> parameters{filter.after.value_or(0), max_results_read};
  if (!filter.match.empty()) parameters.emplace_back(filter.match);
  const std::string sql = fmt::format(
      "SELECT serial, body FROM tilewire_results WHERE serial > $1 {} ORDER BY serial {} LIMIT $2",
      filter.match.empty() ? "" : "AND match_name = $3", filter.after ? "ASC" : "DESC");
  std::vector<StoredResult> results;
  for (Row& row : database_->run(sql, parameters)) results.push_back({to_integer(row[0]), std::move(row[1])});
  if (!filter.after) std::ranges::reverse(results);
  return results;
}

Entries Tables::read_top(const Board& board, std::int64_t count) {
  const std::string sql =
      fmt::format("SELECT name, score FROM tilewire_scores WHERE board = $1 {} LIMIT $2", best_first(board));
  Entries entries;
  for (Row& row : database_->run(sql, {board.name, count}))
    entries.push_back({std::move(row[0]), to_real(row[1])});
  return entries;
}

}  // namespace tilewire::store
