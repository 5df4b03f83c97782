// A connection to SQLite or PostgreSQL. Both take the same SQL, whose values are always parameters.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::store {

/// How long one statement may wait for a lock, or for the database's answer.
inline constexpr std::chrono::milliseconds statement_timeout{5000};

/// The database has refused a statement's values, so trying again cannot help. Any other `Error` may pass.
class BadValue : public Error {
 public:
  using Error::Error;
};

using Parameter = std::variant<std::int64_t, double, std::string_view>;
/// Each value is text, and NULL is "".
using Row = std::vector<std::string>;

/// Every method blocks, and throws an `Error` if it fails. Destroying it rolls back an open transaction.
class Database {
 public:
  virtual ~Database() = default;

  /// Runs one statement, in which $1 is the first parameter.
  virtual std::vector<Row> run(const std::string& sql, const std::vector<Parameter>& parameters) = 0;
  /// Begins a transaction, once no other server is in one.
  virtual void begin() = 0;
  virtual bool has_table(std::string_view name) = 0;
};

/// An empty path opens a new database in memory.
std::unique_ptr<Database> open_sqlite(const std::string& path);
std::unique_ptr<Database> open_postgres(const std::string& url);
/// Names a URL's host and database, and never its password. Throws an `Error` if the URL is malformed.
std::string describe_postgres(const std::string& url);

}  // namespace tilewire::store
