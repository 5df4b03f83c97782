// `Database` on PostgreSQL. It waits on the socket itself, so that a silent server is an error and no hang.
#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>

#include "store/database.hpp"

namespace tilewire::store {
namespace {

using Clock = std::chrono::steady_clock;
using PostgresResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

constexpr const char* connect_seconds = "3";
constexpr std::chrono::milliseconds abandoned_statement_timeout = 2 * statement_timeout;
/// The advisory lock that a transaction holds. It is "tilewire" in ASCII.
constexpr std::int64_t transaction_lock = 0x74696c6577697265;

std::string first_line(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }

[[noreturn]] void refuse_url() {
  throw Error(
      "the store's URL is malformed. Write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @, "
      "%2F for a /, %3F for a ? and %25 for a % in a value");
}

class Postgres final : public Database {
 public:
  explicit Postgres(const std::string& url) {
    // The URL overrides what comes before it.
    const std::array<const char*, 5> keys{"connect_timeout", "fallback_application_name", "dbname",
                                          "client_encoding", nullptr};
    const std::array<const char*, 5> values{connect_seconds, "tilewire", url.c_str(), "UTF8", nullptr};
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
    check(PQstatus(connection_.get()) == CONNECTION_OK && PQsetnonblocking(connection_.get(), 1) == 0);
    PQsetNoticeProcessor(connection_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
    check_encoding();
    // PostgreSQL does not notice that a client has given up on a statement. Without this, each new attempt
    // would leave one more process waiting behind a locked table, until no connection was left for anybody.
    run(fmt::format("SET statement_timeout = {}", abandoned_statement_timeout.count()), {});
  }

  std::vector<Row> run(const std::string& sql, const std::vector<Parameter>& parameters) override {
    std::vector<std::string> texts;
    for (const Parameter& value : parameters) {
      texts.push_back(std::visit([](const auto& content) { return fmt::format("{}", content); }, value));
      if (texts.back().find('\0') != std::string::npos) throw BadValue("a text has a zero byte");
    }
    std::vector<const char*> pointers;
    for (const std::string& text : texts) pointers.push_back(text.c_str());
    check(PQsendQueryParams(connection_.get(), sql.c_str(), static_cast<int>(pointers.size()), nullptr,
                            pointers.data(), nullptr, nullptr, 0) == 1);
    return receive();
  }

  // The time limits keep a server that has frozen or vanished from holding the lock, or from waiting for it.
  void begin() override {
    const std::string script = fmt::format(
        "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = {0}; "
        "SET LOCAL statement_timeout = {0}; SELECT pg_advisory_xact_lock({1})",
        statement_timeout.count(), transaction_lock);
    check(PQsendQuery(connection_.get(), script.c_str()) == 1);
    receive();
  }

  bool has_table(std::string_view name) override {
    return !run("SELECT 1 FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)", {name}).empty();
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) throw Error(first_line(PQerrorMessage(connection_.get())));
  }

  /// SQL_ASCII keeps any bytes. Every other encoding would refuse some players' names.
  void check_encoding() const {
    const char* reported = PQparameterStatus(connection_.get(), "server_encoding");
    const std::string_view encoding = reported != nullptr ? reported : "UTF8";
    if (encoding != "UTF8" && encoding != "SQL_ASCII")
      throw Error(fmt::format("its encoding is {}, so create a database with ENCODING 'UTF8'", encoding));
  }

  /// Sends what is unsent, and reads until a result is whole.
  PostgresResult next_result(Clock::time_point deadline) {
    for (;;) {
      const int unsent = PQflush(connection_.get());
      check(unsent >= 0);
      if (unsent == 0 && PQisBusy(connection_.get()) == 0) return {PQgetResult(connection_.get()), PQclear};
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      pollfd socket{PQsocket(connection_.get()), static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN),
                    0};
      if (left.count() <= 0 || poll(&socket, 1, static_cast<int>(left.count())) == 0)
        throw Error(fmt::format("PostgreSQL has not answered in {} ms", statement_timeout.count()));
      check(PQconsumeInput(connection_.get()) == 1);
    }
  }

  /// Returns the rows of the last statement that was sent.
  std::vector<Row> receive() {
    const Clock::time_point deadline = Clock::now() + statement_timeout;
    PostgresResult last(nullptr, PQclear);
    while (PostgresResult result = next_result(deadline)) last = std::move(result);
    const ExecStatusType status = PQresultStatus(last.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) fail(last.get());
    std::vector<Row> rows(static_cast<std::size_t>(PQntuples(last.get())));
    for (int index = 0; Row & row : rows) {
      for (int i = 0; i < PQnfields(last.get()); ++i) row.emplace_back(PQgetvalue(last.get(), index, i));
      ++index;
    }
    return rows;
  }

  [[noreturn]] void fail(const PGresult* result) const {
    const std::string why = first_line(PQerrorMessage(connection_.get()));
    const char* field = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const std::string_view state = field != nullptr ? field : "";
    // These classes are bad data, a broken constraint, and a value that is too large.
    if (state.starts_with("22") || state.starts_with("23") || state.starts_with("54")) throw BadValue(why);
    throw Error(why);
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url) { return std::make_unique<Postgres>(url); }

std::string describe_postgres(const std::string& url) {
  // libpq would take a part of such a password for the host, and quote it in its errors.
  const std::size_t last_at = url.rfind('@');
  const bool is_ambiguous =
      last_at != std::string::npos && url.find_first_of("@/?", url.find("//") + 2) != last_at;
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (is_ambiguous || !options) refuse_url();
  std::string text = "PostgreSQL";
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    if (option->val == nullptr || (key != "host" && key != "port" && key != "dbname")) continue;
    // If "@HOST" is missing, the password is in the place of the port.
    const std::string_view value = option->val;
    if (key == "port" && value.find_first_not_of("0123456789,") != std::string_view::npos) refuse_url();
    text += fmt::format(" {}={}", key, value);
  }
  return text;
}

}  // namespace tilewire::store
