#include "net/codec/input_codec.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "net/protocol.hpp"
#include "net/varint.hpp"

namespace tilewire::net {
namespace {

using InputRow = std::array<std::int32_t, 6>;

}  // namespace

// A row has these numbers:
//   move x, move y, held buttons, aim, view lag, view basis
// The newest input comes first. Each later row is one tick older, and stores differences from the row before.
void encode(std::span<const TimedInput> inputs, std::size_t budget, v1::Inputs& out) {
  if (inputs.empty()) return;
  out.set_newest_tick(number(inputs.back().tick));
  InputRow previous_row{};
  std::size_t bytes = 0;
  for (std::size_t back = 1; back <= std::min(inputs.size(), max_inputs); ++back) {
    const auto& [tick, command, view] = inputs[inputs.size() - back];
    const InputRow row{command.move_x, command.move_y, static_cast<std::int32_t>(command.held),
                       command.aim,    view.lag,       view.basis};
    InputRow change{};
    std::ranges::transform(row, previous_row, change.begin(), wrapping_difference);
    for (const std::int32_t value : change) bytes += varint_size(zigzag(value));
    if (bytes > budget) break;
    out.mutable_rows()->Add(change.begin(), change.end());
    previous_row = row;
  }
}

bool decode(const v1::Inputs& inputs, std::vector<TimedInput>& out) {
  InputRow row{};
  const auto count = static_cast<std::size_t>(inputs.rows_size()) / row.size();
  if (count > max_inputs || std::cmp_less(inputs.newest_tick(), count)) return false;
  out.resize(count);
  auto next = inputs.rows().begin();
  for (std::size_t back = 0; back < count; ++back) {
    for (std::int32_t& value : row) value = wrapping_sum(value, *next++);
    out[count - 1 - back] = {Tick{inputs.newest_tick() - static_cast<std::int64_t>(back)},
                             {row[0], row[1], row[3], static_cast<Buttons>(row[2])},
                             {row[4], row[5]}};
  }
  return true;
}

}  // namespace tilewire::net
