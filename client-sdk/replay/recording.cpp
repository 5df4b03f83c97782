#include "replay/recording.hpp"

#include <fmt/core.h>

#include "net/codec/event_codec.hpp"
#include "net/codec/parser.hpp"
#include "net/codec/recording_file.hpp"
#include "net/codec/too_large.hpp"
#include "net/world/world_codec.hpp"
#include "sim/math/units.hpp"
#include "tilewire/v1/recording.pb.h"

namespace tilewire::sdk {
namespace {

constexpr std::size_t number_bytes = 4;

/// An estimate of the memory that a block's frames take once they are decoded.
std::size_t decoded_bytes(const v1::RecordingBlock& block) {
  const auto bytes = [](int count, std::size_t each) { return static_cast<std::size_t>(count) * each; };
  std::size_t total = bytes(block.frames_size(), sizeof(RecordedFrame));
  for (const v1::RecordedFrame& frame : block.frames()) {
    total += bytes(frame.events_size(), sizeof(net::GameEvent)) +
             bytes(frame.state_size(), sizeof(net::GameEvent)) +
             bytes(frame.facts_size(), sizeof(sim::BodyProperties)) +
             bytes(frame.poses_size(), sizeof(sim::Motion));
    for (const v1::BodyFacts& facts : frame.facts()) total += bytes(facts.joints_size(), sizeof(sim::Joint));
  }
  return total;
}

const v1::RecordingBlock& unpack(std::string_view packed, std::size_t max_bytes, net::Parser& parser) {
  const auto& block =
      parser.parse<v1::RecordingBlock>(net::decompress_or_throw(packed, max_bytes, "block"), "block");
  if (decoded_bytes(block) > max_bytes) throw net::TooLarge("block", max_bytes);
  return block;
}

RecordedFrame decode(const v1::RecordedFrame& in, const sim::WorldDef& def) {
  RecordedFrame frame{.tick = net::decode_tick(in.tick()), .full = in.whole()};
  for (const v1::Event& event : in.events()) frame.events.push_back(net::decode(event, def));
  for (const v1::Event& event : in.state()) frame.state.push_back(net::decode(event, def));
  for (const v1::RecordedRemoval& removal : in.removals())
    frame.removals.emplace_back(BodyId{removal.id()}, net::decode(removal.reason()));
  for (const v1::BodyFacts& message : in.facts())
    frame.properties[BodyId{message.id()}] = net::decode(message, def);
  for (const v1::RecordedPose& pose : in.poses()) {
    const sim::Motion motion{{pose.x(), pose.y()}, {pose.velocity_x(), pose.velocity_y()}, pose.angle()};
    net::require(
        sim::in_world(motion.position / 2) && sim::in_world(motion.velocity) && std::isfinite(motion.angle),
        "pose");
    frame.poses[BodyId{pose.id()}] = motion;
  }
  return frame;
}

std::shared_ptr<const sim::CompiledWorld> world_in(const v1::RecordingBlock& block, std::size_t max_bytes) {
  return sim::CompiledWorld::for_watching(net::unpack_world(block.header().world(), max_bytes));
}

}  // namespace

Recording::Recording(std::string bytes, const ReplayOptions& options)
    : bytes_(std::move(bytes)), options_(options) {
  const std::string_view all = bytes_;
  std::size_t offset = net::recording_magic.size() + number_bytes;
  if (!all.starts_with(net::recording_magic) || all.size() < offset)
    throw Error("this is not a Tilewire recording");
  const std::uint32_t format = net::read_big_endian(all.substr(net::recording_magic.size(), number_bytes));
  if (format > net::recording_format) {
    throw Error(fmt::format("it has format {}, and this Tilewire reads up to {}: upgrade it", format,
                            net::recording_format));
  }
  try {
    std::set<BodyId> bodies;
    while (!complete_) {
      net::require(all.size() - offset >= number_bytes, "block");
      const std::size_t size = net::read_big_endian(all.substr(offset, number_bytes));
      net::require(all.size() - offset - number_bytes >= size, "block");
      index_block(offset + number_bytes, size, bodies);
      offset += number_bytes + size;
    }
  } catch (const net::TooLarge& failure) {
    throw Error(fmt::format("it is too large: {}, which is the limit in `max_world_bytes`", failure.what()));
  } catch (const Error& failure) {
    if (blocks_.empty())
      throw Error(fmt::format("it is cut off or damaged before its first frame ({})", failure.what()));
  }
  if (blocks_.empty()) throw Error("it has no frames");
}

void Recording::index_block(std::size_t offset, std::size_t size, std::set<BodyId>& bodies) {
  const std::size_t max_bytes = options_.max_world_bytes;
  net::Parser parser(max_bytes);
  const v1::RecordingBlock& block = unpack(std::string_view(bytes_).substr(offset, size), max_bytes, parser);
  if (!world_ || block.has_header()) {
    if (world_ && !options_.follows_world_changes) throw Error("the match moves to another world");
    world_ = world_in(block, max_bytes);
    loaded_segment_ = segments_.size();
    match_ = block.header().match();
    bodies.clear();
  }
  Tick last = segments_.empty() ? Tick{} : segments_.back().last_tick;
  for (const v1::RecordedFrame& message : block.frames()) {
    const RecordedFrame frame = decode(message, world_->def());
    net::require(frame.tick >= std::exchange(last, frame.tick), "order of frames");
    for (const auto& removal : frame.removals) bodies.erase(removal.first);
    for (const auto& entry : frame.properties) bodies.insert(entry.first);
    net::require(bodies.size() <= sim::max_bodies_in_all, "number of bodies");
  }
  if (loaded_segment_ == segments_.size()) {
    net::require(!block.frames().empty() && block.frames(0).whole(), "first frame");
    segments_.push_back({.first_block = blocks_.size(),
                         .first_tick = Tick{block.frames(0).tick()},
                         .tick_rate = world_->def().tick_rate,
                         .start = segments_.empty() ? 0 : segments_.back().end()});
  }
  if (!block.frames().empty())
    blocks_.push_back({offset, size, Tick{block.frames(0).tick()}, block.frames(0).whole()});
  segments_.back().end_block = blocks_.size();
  segments_.back().last_tick = last;
  complete_ = block.last();
}

const std::shared_ptr<const sim::CompiledWorld>& Recording::world_of(std::size_t segment) {
  if (segment == loaded_segment_) return world_;
  const Block& first = blocks_[segments_.at(segment).first_block];
  const std::size_t max_bytes = options_.max_world_bytes;
  net::Parser parser(max_bytes);
  world_ = world_in(unpack(std::string_view(bytes_).substr(first.offset, first.size), max_bytes, parser),
                    max_bytes);
  loaded_segment_ = segment;
  return world_;
}

std::size_t Recording::seek_block(const Segment& segment, double tick) const {
  std::size_t found = segment.first_block;
  for (std::size_t i = found; i < segment.end_block && sim::as_double(blocks_[i].first_tick) <= tick; ++i) {
    if (blocks_[i].full) found = i;
  }
  return found;
}

std::vector<RecordedFrame> Recording::frames(std::size_t block, const sim::WorldDef& def) const {
  net::Parser parser(options_.max_world_bytes);
  const v1::RecordingBlock& message =
      unpack(std::string_view(bytes_).substr(blocks_.at(block).offset, blocks_.at(block).size),
             options_.max_world_bytes, parser);
  std::vector<RecordedFrame> all;
  for (const v1::RecordedFrame& frame : message.frames()) all.push_back(decode(frame, def));
  return all;
}

}  // namespace tilewire::sdk
