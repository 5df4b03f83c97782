#include "store/location.hpp"

namespace tilewire::store {

Location::Location(std::string text) : text_(std::move(text)), name_(in_memory() ? "memory" : text_) {
  const auto has = [this](std::string_view part) { return text_.find(part) != std::string::npos; };
  if (is_postgres()) {
    name_ = describe_postgres(text_);
  } else if (has("://") || has("password=") || text_.starts_with("postgres:") ||
             text_.starts_with("postgresql:")) {
    throw Error("the store must be the path of a SQLite file, or a URL that starts with postgres://");
  }
}

bool Location::is_postgres() const {
  return text_.starts_with("postgres://") || text_.starts_with("postgresql://");
}

std::unique_ptr<Database> Location::open() const {
  return is_postgres() ? open_postgres(text_) : open_sqlite(text_);
}

}  // namespace tilewire::store
