#include "support/rig.hpp"

#include <algorithm>

#include "brain.hpp"
#include "net/codec/recording_file.hpp"
#include "session/session.hpp"
#include "support/allocations.hpp"

namespace tilewire::test {
namespace {

using EventType = sdk::TransportEvent::Type;

constexpr net::Time idle_look = 5ms;
constexpr net::Time poll_period = 500ms;

bool passes(const Line& line, std::string_view datagram) {
  // Every test runs on a link that would lose a larger one.
  EXPECT_LE(datagram.size(), 1200U);
  return !line.udp_blocked && !line.unplugged && datagram.size() <= 1200;
}

}  // namespace

net::LinkQuality link(net::Time round_trip, net::Time jitter, double loss) {
  return {round_trip / 2, jitter, loss};
}
net::LinkQuality bad_link() { return link(150ms, 20ms, 0.05); }

void Line::set_quality(net::LinkQuality quality) {
  up.set_quality(quality);
  down.set_quality(quality);
}

void Line::change_address() {
  ++endpoint.port;
  dead_stream = stream;
}

void Remote::wander(std::uint64_t seed) {
  play = [brain = std::shared_ptr(bot::wanderer(seed)), thought = Tick{}](Client& own) mutable {
    if (std::exchange(thought, own.tick()) != own.tick()) own.set_input(brain->think(own));
  };
}

class Rig::VirtualTransport : public sdk::PacketTransport {
 public:
  VirtualTransport(Rig& rig, std::shared_ptr<Line> line) : rig_(&rig), line_(std::move(line)) {}

  net::Time now() const override { return rig_->now_; }

  void open_stream() override {
    send_up({EventType::closed});
    line_->stream = match::StreamId{++rig_->last_stream_};
    send_up({EventType::opened});
  }

  void send_frame(std::string frame, bool /*replaceable*/) override {
    send_up({EventType::frame, std::move(frame)});
  }

  void send_datagram(std::string_view bytes) override {
    sdk::TransportEvent datagram{EventType::datagram, std::string(bytes)};
    if (line_->tap_up) line_->tap_up(datagram);
    if (passes(*line_, datagram.content)) line_->up.send_datagram({datagram, {}, line_->endpoint}, now());
  }

  std::optional<sdk::TransportEvent> receive() override {
    std::optional<sdk::TransportEvent> arrival = next_arrival();
    if (line_->tap_in) line_->tap_in(arrival);
    return arrival;
  }

  void close(std::string last_frame) override {
    send_frame(std::move(last_frame), false);
    send_up({EventType::closed});
  }

 private:
  std::optional<sdk::TransportEvent> next_arrival() {
    while (std::optional<Line::InFlight> in_flight = line_->down.receive(now())) {
      const bool ours = in_flight->arrival.type == EventType::datagram
                            ? in_flight->endpoint == line_->endpoint
                            : in_flight->stream == line_->stream;
      if (ours) return std::move(in_flight->arrival);
    }
    return std::nullopt;
  }

  void send_up(sdk::TransportEvent arrival) {
    if (line_->tap_up) line_->tap_up(arrival);
    if (line_->unplugged) line_->dead_stream = line_->stream;
    if (line_->stream != line_->dead_stream)
      line_->up.send_in_order({std::move(arrival), line_->stream}, now());
  }

  Rig* rig_;
  std::shared_ptr<Line> line_;
};

Rig::Rig(const GamePtr& game, const RigOptions& options)
    : seed_(options.seed),
      lobby_({.default_game = [this] { return default_game; },
              .limits = options.limits,
              .tokens = options.tokens,
              .observer = {
                  .round_ended = [this](const match::RoundResult& result) { results.push_back(result); },
                  .match_ended =
                      [this](const std::string& /*match*/, const std::string& failure) {
                        if (!failure.empty()) failures.push_back(failure);
                      },
                  .match_paused = [this](const std::string& /*match*/,
                                         const std::string& failure) { pauses.push_back(failure); },
                  .printed = [this](const std::string& /*match*/,
                                    const std::string& line) { printed.push_back(line); }}},
             *this),
      shard_({options.limits, options.seed, options.records, options.first_packet, options.pauses_on_error},
             *this) {
  default_game = host(game, options.mode);
}

Rig::~Rig() {
  for (const auto& line : lines_) line->tap_up = nullptr;
}

Remote& Rig::add(net::LinkQuality quality, ClientOptions options, int frames_per_second) {
  const auto line = lines_.emplace_back(std::make_shared<Line>(seed_ * 10007 + lines_.size(), quality));
  line->endpoint.scope = static_cast<std::uint32_t>(lines_.size());
  Client client(
      std::make_unique<sdk::Session>(std::move(options), std::make_unique<VirtualTransport>(*this, line)));
  const net::Time frame = net::Time(1s) / frames_per_second;
  return remotes_.emplace_back(
      Remote{line, std::move(client), frame, now_ + frame * static_cast<int>(lines_.size() * 7 % 16) / 16});
}

Remote& Rig::join(net::LinkQuality quality, ClientOptions options, int frames_per_second) {
  Remote& remote = add(quality, std::move(options), frames_per_second);
  EXPECT_TRUE(run_until([&] { return remote.client.state() != ClientState::joining; }, 30s));
  return remote;
}

Remote& Rig::join_at(Vec2 at, net::LinkQuality quality, ClientOptions options, int frames_per_second) {
  const auto earlier =
      std::exchange(hooks.join, [at](Match& /*match*/, const Player& player) { player.spawn({.at = at}); });
  Remote& remote = join(quality, std::move(options), frames_per_second);
  hooks.join = earlier;
  return remote;
}

void Rig::run(Seconds time) {
  run_until([] { return false; }, time);
}

bool Rig::run_until(const std::function<bool()>& done, Seconds limit) {
  const net::Time end = now_ + net::from_seconds(limit.count());
  while (!done()) {
    if (now_ >= end) return false;
    step();
  }
  return true;
}

void Rig::step() {
  const net::Time server_due = std::max({now_, stalled_until_, shard_.deadline().value_or(next_look_)});
  const auto remote = std::ranges::min_element(remotes_, {}, &Remote::next_frame);
  if (remote == remotes_.end() || server_due <= remote->next_frame) {
    now_ = server_due;
    serve();
    return;
  }
  now_ = remote->next_frame;
  remote->next_frame += remote->frame;
  if (remote->frozen) return;
  Client& client = remote->client;
  client.update();
  for (const Event& event : client.events()) {
    const auto* contact = event.as<Contact>();
    if (contact == nullptr || contact->phase != ContactPhase::update) remote->events.push_back(event);
  }
  remote->corrections.insert(remote->corrections.end(), client.corrections().begin(),
                             client.corrections().end());
  if (remote->play && client.ready() && client.active()) remote->play(client);
}

void Rig::serve() {
  for (const auto& line : lines_) {
    while (const std::optional<Line::InFlight> in_flight = line->up.receive(now_)) {
      const sdk::TransportEvent& arrival = in_flight->arrival;
      if (arrival.type == EventType::datagram) {
        const CountAllocations counting(&server_allocations);
        shard_.receive(std::array{match::Datagram{arrival.content, in_flight->endpoint}}, now_);
      }
      if (arrival.type == EventType::frame) lobby_.received(in_flight->stream, arrival.content, now_);
      if (arrival.type == EventType::closed) lobby_.closed(in_flight->stream);
      if (arrival.type == EventType::opened) {
        streams_[in_flight->stream] = line;
        send_down(in_flight->stream, {line->verified ? EventType::opened : EventType::opened_unverified});
        lobby_.opened(in_flight->stream, match::Path::tls, "", now_);
      }
      pass_messages();
    }
  }
  if (now_ >= next_poll_) {
    next_poll_ = now_ + poll_period;
    lobby_.poll(now_);
  }
  pass_messages();
  if (const CountAllocations counting(&server_allocations); shard_.tick(now_))
    stalled_until_ = now_ + tick_cost;
  shard_.admit_some(now_);
  pass_messages();
  next_look_ = now_ + idle_look;
}

void Rig::pass_messages() {
  while (!to_shard_.empty() || !to_lobby_.empty()) {
    for (match::ToShard& message : std::exchange(to_shard_, {})) shard_.handle(std::move(message), now_);
    for (match::ToLobby& message : std::exchange(to_lobby_, {})) lobby_.handle(std::move(message));
  }
}

match::StreamId Rig::open_stream(const std::string& address) {
  const match::StreamId stream{++last_stream_};
  lobby_.opened(stream, match::Path::tls, address, now_);
  return stream;
}

void Rig::break_stream(Remote& remote) {
  send_down(remote.line->stream, {EventType::closed, "the test broke it"});
  lobby_.closed(remote.line->dead_stream = remote.line->stream);
}

Match& Rig::match(const std::string& name) {
  const auto found = running_.find(name);
  if (found == running_.end()) throw std::runtime_error("no match is running by the name " + name);
  return *found->second;
}

lobby::HostedGamePtr Rig::host(const GamePtr& game, const std::optional<ModeDef>& mode) {
  return std::make_shared<const lobby::HostedGame>(game, spy_on(mode.value_or(mode_of(hooks)), running_));
}

void Rig::reload(const GamePtr& game) {
  default_game = host(game);
  for (const auto& [id, listing] : lobby_.directory().matches()) lobby_.change_game(id, default_game);
}

void Rig::send_down(match::StreamId stream, sdk::TransportEvent arrival) {
  const auto found = streams_.find(stream);
  if (found == streams_.end()) return;
  Line& line = *found->second;
  if (line.tap_down) line.tap_down(arrival);
  if (line.unplugged) line.dead_stream = line.stream;
  if (stream != line.dead_stream) line.down.send_in_order({std::move(arrival), stream}, now_);
}

void Rig::send(match::StreamId stream, std::string frame, net::Queueing /*queueing*/) {
  send_down(stream, {EventType::frame, std::move(frame)});
}

void Rig::close(match::StreamId stream) {
  send_down(stream, {EventType::closed, "the server closed it"});
  streams_.erase(stream);
}

void Rig::post(std::size_t /*worker*/, match::ToShard message) { to_shard_.push_back(std::move(message)); }

void Rig::send_datagram(const match::Endpoint& to, std::string_view bytes) {
  const CountAllocations not_the_servers(nullptr);
  Line& line = *lines_.at(to.scope - 1);
  sdk::TransportEvent datagram{EventType::datagram, std::string(bytes)};
  if (line.tap_down) line.tap_down(datagram);
  if (passes(line, datagram.content)) line.down.send_datagram({std::move(datagram), {}, to}, now_);
}

void Rig::record(match::RecordingPart part) {
  if (part.first) recording = net::recording_start();
  const std::string start = net::recording_start(net::recording_format);
  if (part.changes_world()) recording.replace(0, start.size(), start);
  recording += net::packed_block(match::whole_block(part));
}

double quantile(std::vector<float> samples, double share) {
  std::ranges::sort(samples);
  return samples.at(static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size() - 1))));
}

}  // namespace tilewire::test
