#include "host/worker.hpp"

#include <utility>

#include "host/io/clock.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;

/// A socket's buffer may hold only a few hundred datagrams. If this many are expected before the next tick,
/// the worker wakes to read in between.
constexpr double max_datagrams_between_reads = 200;
constexpr net::Time early_read_interval = 3ms;
/// A worker that has no data channel reads the shared socket only this often, to count the junk in it.
constexpr net::Time idle_shared_read_interval = 100ms;
constexpr net::Time stuck_timeout = 5s;

/// How many handshake steps fit before the next tick. At least one follows each tick, even on a busy worker.
int handshake_steps(std::optional<net::Time> next_tick, bool ticked) {
  constexpr int most = webrtc::DataChannels::max_handshake_steps;
  if (!next_tick) return most;
  const std::int64_t fitting = (*next_tick - now()) / webrtc::DataChannels::handshake_step_time;
  return static_cast<int>(std::clamp<std::int64_t>(fitting, ticked ? 1 : 0, most));
}

}  // namespace

Worker::Worker(std::size_t index, const match::Shard::Setup& setup, std::unique_ptr<UdpSocket> socket,
               WebRtc& webrtc, std::function<bool(match::ToLobby)> to_lobby, RecordingWriter* recordings)
    : socket_(std::move(socket)),
      shared_socket_(webrtc.socket.get()),
      to_lobby_(std::move(to_lobby)),
      recordings_(recordings),
      shard_(setup, *this),
      data_channels_(
          index, {&webrtc.dtls, &webrtc.router, &shard_.counters(),
                  [this](const match::Endpoint& to, std::string_view bytes) { socket_->queue(to, bytes); },
                  setup.limits.packets_per_second}),
      thread_([this] { run(); }) {}

Worker::~Worker() {
  inbox_.close();
  thread_.join();
}

bool Worker::deliver(match::ToShard message) {
  const bool droppable = std::holds_alternative<match::StreamPacket>(message);
  return inbox_.push(std::move(message), droppable) != Mailbox<match::ToShard>::Outcome::dropped;
}

bool Worker::stuck() const { return busy_since_.load() < now() - stuck_timeout; }

void Worker::send_datagram(const match::Endpoint& to, std::string_view bytes) {
  if (to.data_channel) {
    data_channels_.send(to, bytes);
  } else {
    socket_->queue(to, bytes);
  }
}

void Worker::post(match::ToLobby message) {
  if (!to_lobby_(std::move(message))) shard_.counters().drop(match::Drop::queue_full);
}

std::size_t Worker::receive(net::Time now) {
  const UdpSocket::Receiver receiver = [this, now](std::span<const match::Datagram> batch) {
    shard_.receive(data_channels_.unwrap(batch, now), now);
  };
  const std::size_t read = socket_->receive(receiver);
  if (shared_socket_ == nullptr || (data_channels_.empty() && now < next_shared_read_)) return read;
  next_shared_read_ = now + idle_shared_read_interval;
  // What other workers have forwarded is older than what is still in the socket.
  shard_.receive(data_channels_.unwrap_forwarded(now), now);
  return read + socket_->receive_from(*shared_socket_, receiver);
}

void Worker::flush() { shard_.counters().drop(match::Drop::send_failed, socket_->flush()); }

void Worker::run() {
  pthread_setname_np(pthread_self(), "tilewire-tick");
  net::Time woke = now();
  double datagrams_per_second = 0;
  while (!inbox_.closed()) {
    if (const std::optional<net::Time> deadline = shard_.deadline()) {
      const bool read_early =
          datagrams_per_second * net::to_seconds(*deadline - woke) > max_datagrams_between_reads;
      std::this_thread::sleep_for((read_early ? std::min(*deadline, woke + early_read_interval) : *deadline) -
                                  now());
    } else {
      inbox_.wait();
    }
    const net::Time last_woke = std::exchange(woke, now());
    busy_since_ = woke;
    for (match::ToShard& message : inbox_.take()) shard_.handle(std::move(message), woke);
    const std::size_t read = receive(woke);
    datagrams_per_second +=
        (static_cast<double>(read) / net::to_seconds(woke - last_woke + 1us) - datagrams_per_second) / 4;
    const bool ticked = shard_.tick(woke);
    flush();
    if (ticked) shard_.counters().tick_time.observe(now() - woke);
    shard_.admit_some(woke);
    data_channels_.poll(woke, handshake_steps(shard_.deadline(), ticked));
    flush();
    busy_since_ = net::Time::max();
  }
}

}  // namespace tilewire::host
