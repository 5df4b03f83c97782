#include "tilewire/replay.hpp"

#include "disk/disk.hpp"
#include "replay/playback.hpp"

namespace tilewire {
namespace {

double checked(Seconds time) {
  if (std::isnan(time.count())) throw Error("a replay's time is not a number");
  return time.count();
}

}  // namespace

Replay Replay::open(const std::string& file) { return open(file, {}); }

Replay Replay::open(const std::string& file, const ReplayOptions& options) {
  std::string bytes = sdk::read_whole_file(file);
  try {
    return from_bytes(std::move(bytes), options);
  } catch (const Error& failure) {
    throw Error(file + ": " + failure.what());
  }
}

Replay Replay::from_bytes(std::string bytes, const ReplayOptions& options) {
  return Replay(std::make_unique<sdk::Playback>(sdk::Recording(std::move(bytes), options)));
}

Replay::Replay(std::unique_ptr<sdk::Playback> playback)
    : MatchView(playback->view()), playback_(std::move(playback)) {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

void Replay::update(Seconds elapsed) {
  playback_->play_to(playback_->position() + std::max(0.0, checked(elapsed)));
}
void Replay::seek(Seconds position) { playback_->seek(checked(position)); }
Seconds Replay::position() const { return Seconds(playback_->position()); }
Seconds Replay::duration() const { return Seconds(playback_->duration()); }
bool Replay::complete() const { return playback_->recording().complete(); }
const std::string& Replay::match() const { return playback_->recording().match(); }

}  // namespace tilewire
