// The store's tables, and the migrations that make them.
#pragma once

#include <span>

#include "store/database.hpp"

namespace tilewire::store {

/// The statements that take a store from one version to the next.
using Migration = std::vector<std::string>;

/// The first makes version 1 of an empty database. So their number is the present version.
std::span<const Migration> migrations();
/// Throws an `Error` if a store of this version is too new for these migrations.
void check_version(std::int64_t version, std::span<const Migration> known = migrations());
/// Brings a database to the last version, in one transaction. It changes nothing in one that is too new.
void migrate(Database& database, std::span<const Migration> known = migrations());

/// Reads a column that holds a whole number.
std::int64_t to_integer(const std::string& column);

}  // namespace tilewire::store
