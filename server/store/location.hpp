// Where a store is: in memory, in a SQLite file, or in PostgreSQL.
#pragma once

#include "store/database.hpp"

namespace tilewire::store {

class Location {
 public:
  /// Takes "" for memory, a path, or a postgres:// URL. An `Error` for any other URL does not quote it.
  explicit Location(std::string text = "");

  bool in_memory() const { return text_.empty(); }
  /// What logs and errors call it. It never has the password.
  const std::string& name() const { return name_; }
  std::unique_ptr<Database> open() const;

 private:
  bool is_postgres() const;

  std::string text_;
  std::string name_;
};

}  // namespace tilewire::store
