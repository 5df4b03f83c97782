// `Database` on SQLite. It keeps SQLite's rollback journal, so a store is one file, and a commit is on disk.
#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>

#include "store/database.hpp"

namespace tilewire::store {
namespace {

class Sqlite final : public Database {
 public:
  explicit Sqlite(const std::string& path) {
    // SQLite gives some relative names, such as "file:x", a meaning of its own.
    const std::string name = path.empty() ? ":memory:" : std::filesystem::absolute(path).string();
    const std::filesystem::path folder = std::filesystem::path(name).parent_path();
    if (std::error_code failure; !path.empty() && !std::filesystem::exists(folder, failure) && !failure)
      throw Error(fmt::format("unable to open it, because there is no folder {}", folder.string()));
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(name.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, static_cast<int>(statement_timeout.count()));
    run("PRAGMA synchronous = EXTRA", {});
    run("PRAGMA secure_delete = ON", {});
  }

  std::vector<Row> run(const std::string& sql, const std::vector<Parameter>& parameters) override {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const int place = sqlite3_bind_parameter_index(prepared, fmt::format("${}", i + 1).c_str());
      check(bind(prepared, place, parameters[i]));
    }
    std::vector<Row> rows;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int i = 0; i < sqlite3_column_count(prepared); ++i) row.push_back(column(prepared, i));
    }
    if (status != SQLITE_DONE) check(status);
    return rows;
  }

  void begin() override { run("BEGIN IMMEDIATE", {}); }

  bool has_table(std::string_view name) override {
    return !run("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = $1", {name}).empty();
  }

 private:
  static int bind(sqlite3_stmt* statement, int place, const Parameter& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value))
      return sqlite3_bind_int64(statement, place, *whole);
    if (const auto* real = std::get_if<double>(&value)) return sqlite3_bind_double(statement, place, *real);
    const auto text = std::get<std::string_view>(value);
    return sqlite3_bind_text64(statement, place, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }

  static std::string column(sqlite3_stmt* statement, int index) {
    // SQLite's own conversion keeps only 15 digits.
    if (sqlite3_column_type(statement, index) == SQLITE_FLOAT)
      return fmt::format("{}", sqlite3_column_double(statement, index));
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, index));
    if (text == nullptr) return "";
    return {text, static_cast<std::size_t>(sqlite3_column_bytes(statement, index))};
  }

  void check(int status) const {
    if (status == SQLITE_OK) return;
    const std::string why = sqlite3_errmsg(connection_.get());
    if (status == SQLITE_CONSTRAINT || status == SQLITE_TOOBIG || status == SQLITE_MISMATCH)
      throw BadValue(why);
    throw Error(why);
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::string& path) { return std::make_unique<Sqlite>(path); }

}  // namespace tilewire::store
