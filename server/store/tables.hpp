// The SQL that reads and writes a store's tables. Every method blocks, and throws an `Error` if it fails.
#pragma once

#include <map>

#include "store/location.hpp"
#include "store/records.hpp"

namespace tilewire::store {

class Tables {
 public:
  static constexpr std::int64_t max_results_read = 1024;
  /// A store in memory forgets what is beyond these: the oldest results and documents, and the worst scores.
  static constexpr std::int64_t results_in_memory = 1024;
  static constexpr std::int64_t documents_in_memory = 16384;
  static constexpr std::int64_t scores_in_memory = 16384;

  /// Opens the database, migrates it, and checks that it can be written.
  explicit Tables(const Location& location);

  /// The transactions of all servers run one after another. So serials become visible in their order.
  void begin();
  void commit();
  void roll_back();

  // These need a transaction.
  /// Returns false for a document that is older than the stored one, which then stays.
  bool write(const Write& write);
  LoadedDocument load_document(const std::string& player);
  /// Returns what it has deleted. No session that has loaded the document before can write it again.
  std::optional<std::string> delete_document(const std::string& player);

  std::optional<std::string> read_document(const std::string& player);
  /// Oldest first.
  std::vector<StoredResult> read_results(const ResultFilter& filter);
  /// Of two equal scores, the earlier comes first.
  Entries read_top(const Board& board, std::int64_t count);

 private:
  void add_result(const Result& result);
  bool save_document(const Document& document);
  void trim_documents();
  void add_score(const Score& score);
  /// Returns true for every so many rows that a store in memory has been given.
  bool is_time_to_trim(std::int64_t& rows) const;

  std::unique_ptr<Database> database_;
  bool in_memory_;
  /// The last number that was given to a session or a score. It is valid in a transaction.
  std::int64_t counter_ = 0;
  std::int64_t documents_written_ = 0;
  std::map<std::string, std::int64_t> scores_written_;
};

}  // namespace tilewire::store
