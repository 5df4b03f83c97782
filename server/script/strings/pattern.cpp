#include "script/strings/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tilewire::lua {
namespace {

using ByteSet = std::bitset<256>;

constexpr std::size_t steps_per_instruction = 4;
constexpr std::size_t steps_per_charge = 1024;
constexpr std::size_t bytes_compared_per_step = 16;

std::size_t byte_of(char letter) { return static_cast<unsigned char>(letter); }

/// The bytes from `first` to `last`, which is none if they are in the wrong order.
ByteSet byte_range(char first, char last) {
  return (~ByteSet() << byte_of(first)) & (~ByteSet() >> (255 - byte_of(last)));
}

ByteSet single_byte(char letter) { return ByteSet().set(byte_of(letter)); }

/// What `%` and this letter stand for. The classes are those of ASCII, in every locale.
ByteSet escaped_bytes(char letter) {
  constexpr std::string_view names = "acdglpsuwxzACDGLPSUWXZ";
  static const std::array classes = [] {
    const ByteSet digits = byte_range('0', '9');
    const ByteSet letters = byte_range('a', 'z') | byte_range('A', 'Z');
    const ByteSet visible = byte_range('!', '~');
    return std::array{letters,
                      byte_range(0, 31) | single_byte(127),
                      digits,
                      visible,
                      byte_range('a', 'z'),
                      visible & ~(letters | digits),
                      byte_range('\t', '\r') | single_byte(' '),
                      byte_range('A', 'Z'),
                      letters | digits,
                      digits | byte_range('a', 'f') | byte_range('A', 'F'),
                      single_byte(0)};
  }();
  const std::size_t index = names.find(letter);
  if (index == std::string_view::npos) return single_byte(letter);
  return index < classes.size() ? classes.at(index) : ~classes.at(index - classes.size());
}

}  // namespace

/// Turns a pattern into the items and captures of a search.
class PatternSearch::Parser {
 public:
  Parser(PatternSearch& search, std::string_view pattern) : search_(&search), rest_(pattern) {}

  void read_all() {
    while (!rest_.empty()) read_item();
    if (!open_.empty()) refuse("a \"(\" is not closed, so write %( if you mean the character");
  }

 private:
  using Sort = Item::Sort;

  [[noreturn]] static void refuse(std::string_view why) {
    throw Error(fmt::format("malformed pattern: {}", why));
  }

  bool skip(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take(std::size_t count, std::string_view why_not) {
    if (rest_.size() < count) refuse(why_not);
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  void add(const Item& item) { search_->items_.push_back(item); }

  void read_item() {
    if (skip("(")) return open_capture();
    if (skip(")")) return close_capture();
    if (rest_ == "$" && skip("$")) return add({Sort::end});
    if (skip("%b")) return add({.sort = Sort::balanced, .brackets = take(2, "%b needs two characters")});
    if (skip("%f")) {
      if (!skip("[")) refuse("%f needs a set, as in %f[%w]");
      return add({Sort::frontier, read_set()});
    }
    if (rest_.size() > 1 && rest_[0] == '%' && rest_[1] >= '0' && rest_[1] <= '9') return read_copy();
    read_repetition(read_class());
  }

  void open_capture() {
    std::vector<Span>& captures = search_->captures_;
    if (captures.size() == max_captures)
      throw Error(fmt::format("a pattern may have {} captures", max_captures));
    add({.sort = Sort::open, .capture = open_.emplace_back(captures.size())});
    captures.push_back({.is_position = rest_.starts_with(')')});
  }

  void close_capture() {
    if (open_.empty()) refuse("a \")\" closes nothing, so write %) if you mean the character");
    add({.sort = Sort::close, .capture = open_.back()});
    open_.pop_back();
  }

  void read_copy() {
    const std::string_view name = take(2, "");
    const auto capture = static_cast<std::size_t>(name[1] - '1');
    if (capture >= search_->captures_.size() || std::ranges::count(open_, capture) > 0)
      refuse(fmt::format("{} is not a capture that has ended", name));
    add({.sort = Sort::copy, .capture = capture});
    search_->has_copies_ = true;
  }

  ByteSet read_class() {
    if (skip(".")) return ~ByteSet();
    if (skip("[")) return read_set();
    if (skip("%")) return escaped_bytes(take(1, "it ends with %, so write %% if you mean the character")[0]);
    return single_byte(take(1, "")[0]);
  }

  ByteSet read_set() {
    const bool is_negated = skip("^");
    // A set is never empty, so its first character does not close it.
    std::size_t size = 0;
    while (size < rest_.size() && (size == 0 || rest_[size] != ']')) size += rest_[size] == '%' ? 2U : 1U;
    const std::string_view set =
        take(size + 1, "a \"[\" is not closed, so write %[ if you mean the character");
    ByteSet bytes;
    for (std::size_t i = 0; i < size; ++i) {
      if (set[i] == '%') {
        bytes |= escaped_bytes(set[++i]);
      } else if (set[i + 1] == '-' && i + 2 < size) {
        bytes |= byte_range(set[i], set[i + 2]);
        i += 2;
      } else {
        bytes.set(byte_of(set[i]));
      }
    }
    return is_negated ? ~bytes : bytes;
  }

  void read_repetition(const ByteSet& bytes) {
    const std::size_t sign = rest_.empty() ? none : std::string_view("+*-?").find(rest_[0]);
    if (sign == none || rest_[0] == '+') add({Sort::one, bytes});
    if (sign == none) return;
    if (++repetitions_ > max_repetitions)
      throw Error(fmt::format("a pattern may have {} of *, +, - and ?", max_repetitions));
    add({std::array{Sort::most, Sort::most, Sort::fewest, Sort::maybe}.at(sign), bytes});
    rest_.remove_prefix(1);
  }

  PatternSearch* search_;
  std::string_view rest_;
  /// The captures that have begun and not ended.
  std::vector<std::size_t> open_;
  std::size_t repetitions_ = 0;
};

PatternSearch::PatternSearch(Call call, std::string_view text, std::string_view pattern, bool may_anchor)
    : call_(call), text_(text), anchored_(may_anchor && pattern.starts_with('^')) {
  if (pattern.size() > max_pattern_bytes)
    throw Error(fmt::format("a pattern may have {} bytes", max_pattern_bytes));
  spend(pattern.size());
  items_.reserve(pattern.size());
  Parser(*this, pattern.substr(anchored_ ? 1 : 0)).read_all();
}

void PatternSearch::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ >= steps_per_charge)
    call_.charge(static_cast<std::int64_t>(std::exchange(steps_, 0) / steps_per_instruction));
}

std::optional<PatternSearch::Span> PatternSearch::find(std::size_t from, std::size_t refused_end) {
  for (std::size_t start = from; start <= text_.size() && (start == from || !anchored_); ++start) {
    const std::size_t end = match_from(0, start);
    if (end != none && end != refused_end) return Span{start, end};
  }
  return std::nullopt;
}

bool PatternSearch::accepts(const Item& item, std::size_t place) const {
  return place < text_.size() && item.bytes[byte_of(text_[place])];
}

std::size_t PatternSearch::match_from(std::size_t index, std::size_t place) {
  for (; index < items_.size() && place != none; ++index) {
    spend(1);
    const Item& item = items_[index];
    if (item.sort == Item::Sort::most || item.sort == Item::Sort::fewest) {
      if (accepts(item, place)) return match_repetition(index, place);
    } else if (item.sort == Item::Sort::maybe) {
      const std::size_t end = accepts(item, place) ? match_from(index + 1, place + 1) : none;
      if (end != none) return end;
    } else {
      place = match_once(item, place);
    }
  }
  return place;
}

std::size_t PatternSearch::match_repetition(std::size_t index, std::size_t place) {
  Item& item = items_[index];
  if (item.has_failed(place)) return none;
  const bool is_greedy = item.sort == Item::Sort::most;
  std::size_t last = place;
  for (;; ++last) {
    spend(1);
    const std::size_t end = is_greedy ? none : match_from(index + 1, last);
    if (end != none) return end;
    if (!accepts(item, last) || item.has_failed(last + 1)) break;
  }
  for (std::size_t after = last + 1; is_greedy && after > place; --after) {
    if (const std::size_t end = match_from(index + 1, after - 1); end != none) return end;
  }
  // From a later place in this run of bytes, the repetition has only some of the same choices.
  if (!has_copies_) item.failed = {place, item.has_failed(last + 1) ? item.failed.end : last + 1};
  return none;
}

std::size_t PatternSearch::match_once(const Item& item, std::size_t place) {
  // For a frontier, the text has a zero byte before it and after it.
  const auto is_in_set = [&](std::size_t at) {
    return at < text_.size() ? accepts(item, at) : item.bytes[0];
  };
  switch (item.sort) {
    case Item::Sort::open: return captures_[item.capture].start = place;
    case Item::Sort::close: return captures_[item.capture].end = place;
    case Item::Sort::copy: return match_copy(captures_[item.capture], place);
    case Item::Sort::balanced: return match_balanced(item.brackets, place);
    case Item::Sort::frontier: return !is_in_set(place - 1) && is_in_set(place) ? place : none;
    case Item::Sort::end: return place == text_.size() ? place : none;
    default: return accepts(item, place) ? place + 1 : none;
  }
}

std::size_t PatternSearch::match_copy(Span capture, std::size_t place) {
  const std::string_view copy = text_of(capture);
  spend(copy.size() / bytes_compared_per_step);
  return !capture.is_position && text_.substr(place).starts_with(copy) ? place + copy.size() : none;
}

std::size_t PatternSearch::match_balanced(std::string_view brackets, std::size_t place) {
  if (!text_.substr(place).starts_with(brackets[0])) return none;
  for (std::size_t depth = 1; ++place < text_.size();) {
    spend(1);
    if (text_[place] == brackets[1]) {
      if (--depth == 0) return place + 1;
    } else if (text_[place] == brackets[0]) {
      ++depth;
    }
  }
  return none;
}

}  // namespace tilewire::lua
