// What a server takes from a client, and a client from a server.
#include <deque>

#include "fuzz/inspect.hpp"
#include "fuzz/target.hpp"
#include "net/big_endian.hpp"
#include "net/channel/frames.hpp"
#include "net/codec/compression.hpp"
#include "net/crypto/crypto.hpp"
#include "session/session.hpp"
#include "support/wiretap.hpp"
#include "token.hpp"

namespace tilewire::test::fuzz {
namespace {

using EventType = sdk::TransportEvent::Type;

constexpr std::size_t max_items = 48;
constexpr const char* secret = "a secret";

void insist(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// A match with one client, which has joined and does nothing more by itself.
struct Seated {
  Seated() {
    rig.run_until([&] { return remote.client.ready(); }, 1s);
    remote.frozen = true;
  }

  Rig rig{game()};
  Remote& remote = rig.add({}, {.draws = false});
  Wiretap tap{*remote.line};
};

/// Under a live session's id, and as it is.
void run_datagram(const std::string& input) {
  static Seated seated;
  seated.remote.line->tap_down = [](auto&) { insist(false, "a datagram that cannot open was answered"); };
  std::string addressed;
  net::append_big_endian(addressed, seated.tap.connection, 4);
  const auto& drops = seated.rig.shard().counters().drops;
  const auto dropped = [&] { return drops[0].get() + drops[1].get(); };
  const std::uint64_t before = dropped();
  for (const std::string& bytes : {input, addressed + input})
    seated.rig.shard().receive(bytes, &seated.remote.line->endpoint, seated.rig.now());
  seated.remote.line->tap_down = nullptr;
  insist(dropped() == before + 2, "a datagram that cannot open was not dropped");
}

Inputs datagram_seeds() { return {std::string(18, 'a'), std::string(60, 'b'), std::string(1196, 'c')}; }

/// The items are packets, which are sealed with the client's key.
void run_packet(const std::string& input) {
  Seated seated;
  seated.remote.line->tap_down = nullptr;
  for (const std::string& item : unpack(input, max_items)) {
    const match::Endpoint* from = item.size() % 3 == 0 ? nullptr : &seated.remote.line->endpoint;
    seated.rig.shard().receive(seated.tap.forge_bytes(item), from, seated.rig.now());
    seated.rig.run(17ms);
  }
  seated.rig.run(100ms);
  insist(seated.rig.failures.empty(), "a packet ended the match");
}

/// A short match with all kinds of events, as one of its clients sees it.
template <class Look>
void play_match(Look look) {
  Rig rig(game());
  rig.hooks.message = [](Match& match, const Player& /*player*/, const Message& message) {
    match.send(message);
    match.set("said", message.name);
    match.set_tile({.cell = {5, 2}, .tile_class = "wall"});
  };
  Remote& remote = rig.add({}, {.name = "ada"});
  const Wiretap tap(*remote.line);
  remote.play = [](Client& client) {
    client.set_input({.move = {1, 0}, .aim = {1, 0}, .buttons = number(client.tick()) % 4 < 2 ? 7U : 0U});
    if (number(client.tick()) % 16 == 0) client.send({"hello", "there"});
  };
  rig.add({}, {.kind = "drone"}).wander(1);
  rig.run(0.8s);
  look(tap);
}

Inputs packet_seeds() {
  Inputs packets;
  play_match([&](const Wiretap& tap) { packets = tap.opened_sent(); });
  return {pack(packets), pack({packets.begin(), packets.begin() + 6})};
}

/// The items are frames. The input itself goes down a second stream, as bytes.
void run_stream(const std::string& input) {
  for (const char* needed : {"", secret}) {
    Rig rig(game(), {.tokens = {needed, "", [] { return 0; }}});
    match::StreamId stream = rig.open_stream();
    for (const std::string& frame : unpack(input, 8)) {
      rig.lobby().received(stream, frame, rig.now());
      rig.run(17ms);
    }
    rig.lobby().closed(stream);
    stream = rig.open_stream();
    net::FrameReader reader(net::max_client_frame_bytes);
    for (std::size_t at = 0; at < input.size(); at += 7) {
      reader.feed(std::string_view(input).substr(at, 7));
      while (const auto frame = reader.next()) rig.lobby().received(stream, *frame, rig.now());
    }
    insist(rig.failures.empty(), "a join ended the match");
  }
}

Inputs stream_seeds() {
  v1::Frame hello;
  hello.mutable_hello()->set_version(net::protocol_version);
  hello.mutable_hello()->set_name("ada");
  hello.mutable_hello()->set_kind("drone");
  hello.mutable_hello()->add_cached_worlds(game()->hash);
  hello.mutable_hello()->set_token(
      token::sign_token({.subject = "ada", .match = "a", .team = "red", .expires = 9}, secret));
  v1::Frame ready;
  ready.mutable_ready();
  net::FrameQueue bytes;
  bytes.push(hello.SerializeAsString());
  return {pack({hello.SerializeAsString(), ready.SerializeAsString(), "", net::packet_frame("junk"),
                net::goodbye_frame({net::Reason::left})}),
          bytes.take()};
}

/// Hands over one frame for each `update`.
class ScriptedTransport : public sdk::PacketTransport {
 public:
  net::Time now() const override { return time; }
  void open_stream() override { arrivals.push_back({EventType::opened}); }
  void send_frame(std::string /*frame*/, bool /*replaceable*/) override {}
  void send_datagram(std::string_view /*bytes*/) override {}
  void close(std::string /*last_frame*/) override {}
  std::optional<sdk::TransportEvent> receive() override {
    if (arrivals.empty()) return std::nullopt;
    sdk::TransportEvent next = std::move(arrivals.front());
    arrivals.pop_front();
    return next;
  }

  net::Time time = 1h;
  std::deque<sdk::TransportEvent> arrivals;
};

/// The items are a world, and then frames, whose packets are sealed with the last keys that were sent.
void run_client(const std::string& input) {
  Inputs items = unpack(input, max_items);
  if (items.empty()) return;
  v1::Frame world;
  world.mutable_world()->set_packed(net::compress(items.front()));
  world.mutable_world()->set_hash(net::sha256(world.world().packed()));
  items.front() = world.SerializeAsString();

  auto owned = std::make_unique<ScriptedTransport>();
  ScriptedTransport& transport = *owned;
  Client client(std::make_unique<sdk::Session>(ClientOptions{}, std::move(owned)));
  v1::Keys keys;
  for (const std::string& item : items) {
    v1::Frame frame;
    if (frame.ParseFromString(item) && frame.baseline().has_keys()) keys = frame.baseline().keys();
    if (frame.has_packet() && keys.to_client().size() == net::secret_bytes) {
      std::string& sealed = transport.arrivals.emplace_back(sdk::TransportEvent{EventType::datagram}).content;
      net::Cipher(keys.to_client())
          .seal(net::ConnectionId{keys.connection()}, keys.first_packet(), frame.packet(), sealed);
      keys.set_first_packet(keys.first_packet() + 1);
    } else {
      transport.arrivals.push_back({EventType::frame, item});
    }
    transport.time += 33ms;
    client.set_input({.move = {1, 0}, .buttons = 7});
    // Whatever the server sends, these must not throw.
    insist(error_of([&] {
             client.update();
             client.stats();
             inspect(client);
           }).empty(),
           "the client threw");
  }
}

Inputs client_seeds() {
  Inputs items;
  play_match([&](const Wiretap& tap) { items = tap.transcript; });
  items.front() = plain_world();
  return {pack(items), pack({items.begin(), items.begin() + 8})};
}

}  // namespace

std::string pack(const Inputs& items) {
  v1::Run run;
  for (const std::string& item : items) run.add_items(item);
  return run.SerializeAsString();
}

Inputs unpack(const std::string& input, std::size_t most) {
  v1::Run run;
  if (!run.ParseFromString(input)) return {};
  return {run.items().begin(), run.items().begin() + std::min(run.items_size(), static_cast<int>(most))};
}

std::string plain_world() { return net::decompress(game()->packed, net::max_server_frame_bytes).value(); }

std::vector<Target> network_targets() {
  return {{"datagram", run_datagram, datagram_seeds},
          {"packet", run_packet, packet_seeds, true},
          {"stream", run_stream, stream_seeds, true},
          {"client", run_client, client_seeds, true}};
}

}  // namespace tilewire::test::fuzz
