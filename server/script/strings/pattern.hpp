// Searches a text for one of Lua's string patterns, as section 6.4.1 of its manual defines them.
//
// Lua's own search cannot be stopped, and for ".-.-.-x" its time grows with the fourth power of the text's
// length. This one charges its steps to the script's budget, and remembers where a repetition has failed.
#pragma once

#include <bitset>
#include <span>

#include "lua/call.hpp"

namespace tilewire::lua {

class PatternSearch {
 public:
  static constexpr std::size_t max_pattern_bytes = 65536;
  static constexpr std::size_t max_captures = 32;
  /// The search calls itself once for each `*`, `+`, `-` and `?`.
  static constexpr std::size_t max_repetitions = 200;

  /// A part of the text.
  struct Span {
    std::size_t start = 0;
    std::size_t end = 0;
    /// True for the capture `()`, whose value is a number.
    bool is_position = false;
  };

  /// Throws an `Error` for a malformed pattern. `text` must outlive the search.
  PatternSearch(Call call, std::string_view text, std::string_view pattern, bool may_anchor);

  /// The first match that starts at `from` or later.
  std::optional<Span> find(std::size_t from) { return find(from, none); }
  /// The match after `last`. It is never an empty one at the end of `last`.
  std::optional<Span> find_after(Span last) { return anchored_ ? std::nullopt : find(last.end, last.end); }
  /// Those of the latest match.
  std::span<const Span> captures() const { return captures_; }
  std::string_view text_of(Span span) const { return text_.substr(span.start, span.end - span.start); }
  /// Counts steps of work, which are charged to the budget in batches.
  void spend(std::size_t steps);

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Item {
    enum class Sort : std::uint8_t { one, maybe, most, fewest, open, close, copy, balanced, frontier, end };

    Sort sort{};
    std::bitset<256> bytes{};
    /// For `open`, `close` and `copy`.
    std::size_t capture = 0;
    /// For `balanced`.
    std::string_view brackets{};
    /// The places from which this repetition and the rest of the pattern are known not to match.
    Span failed{};

    bool has_failed(std::size_t place) const { return place >= failed.start && place < failed.end; }
  };
  class Parser;

  std::optional<Span> find(std::size_t from, std::size_t refused_end);
  bool accepts(const Item& item, std::size_t place) const;
  // Each of these returns the end of what it has matched, or `none`.
  std::size_t match_from(std::size_t index, std::size_t place);
  std::size_t match_repetition(std::size_t index, std::size_t place);
  std::size_t match_once(const Item& item, std::size_t place);
  std::size_t match_copy(Span capture, std::size_t place);
  std::size_t match_balanced(std::string_view brackets, std::size_t place);

  Call call_;
  std::string_view text_;
  bool anchored_;
  /// With `%1`, a failure depends on the captures too, so none is remembered.
  bool has_copies_ = false;
  std::vector<Item> items_;
  std::vector<Span> captures_;
  std::size_t steps_ = 0;
};

}  // namespace tilewire::lua
