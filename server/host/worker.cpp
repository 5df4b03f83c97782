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
constexpr net::Time stuck_timeout = 5s;

}  // namespace

Worker::Worker(match::Shard::Setup setup, std::unique_ptr<UdpSocket> socket,
               std::function<bool(match::ToLobby)> to_lobby, RecordingWriter* recordings)
    : socket_(std::move(socket)),
      to_lobby_(std::move(to_lobby)),
      recordings_(recordings),
      shard_(std::move(setup), *this),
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

void Worker::post(match::ToLobby message) {
  if (!to_lobby_(std::move(message))) shard_.counters().drop(match::Drop::queue_full);
}

void Worker::flush() {
  shard_.counters().drops[static_cast<std::size_t>(match::Drop::send_failed)].add(socket_->flush());
}

void Worker::run() {
  pthread_setname_np(pthread_self(), "tilewire-tick");
  net::Time woke = now();
  const UdpSocket::Receiver receiver = [&](std::span<const match::Datagram> batch) {
    shard_.receive(batch, woke);
  };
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
    const std::size_t read = socket_->receive(receiver);
    datagrams_per_second +=
        (static_cast<double>(read) / net::to_seconds(woke - last_woke + 1us) - datagrams_per_second) / 4;
    const bool ticked = shard_.tick(woke);
    flush();
    if (ticked) shard_.counters().tick_time.observe(now() - woke);
    shard_.admit_some(woke);
    busy_since_ = net::Time::max();
  }
}

}  // namespace tilewire::host
