#include "net/codec/utf8.hpp"

#include <utf8.h>

namespace tilewire::net {

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string shortened(std::string_view text, std::size_t most_bytes) {
  constexpr std::string_view mark = "...";
  if (text.size() <= most_bytes) return std::string(text);
  std::size_t end = most_bytes - mark.size();
  while (!is_utf8(text.substr(0, end))) --end;
  return std::string(text.substr(0, end)).append(mark);
}

}  // namespace tilewire::net
