#include "support/page_transport.hpp"

#include "session/session.hpp"
#include "support/web_client.hpp"
#include "transport/browser_transport.hpp"

namespace tilewire::test {
namespace {

class PageTransport : public sdk::BrowserTransport {
 public:
  explicit PageTransport(int port)
      : BrowserTransport("ws://127.0.0.1:" + std::to_string(port) + "/",
                         [this](const sdk::BrowserCommand& command) { carry_out(command); }),
        port_(port) {}

  net::Time now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }
  bool needs_data_channel() const override { return false; }

  std::optional<sdk::TransportEvent> receive() override {
    if (socket_ && socket_->has_input()) read_message();
    return BrowserTransport::receive();
  }

 private:
  void carry_out(const sdk::BrowserCommand& command) {
    using Type = sdk::BrowserCommand::Type;
    if (command.type == Type::open_socket) open_socket();
    if (command.type == Type::close) socket_.reset();
    if (socket_ && (command.type == Type::send_frame || command.type == Type::send_replaceable_frame))
      socket_->send(binary_message(command.content));
  }

  void open_socket() {
    socket_.emplace(port_);
    if (socket_->ask("GET /", upgrade_headers()).status == 101) {
      deliver(sdk::BrowserEvent::socket_opened, {});
    } else {
      lose_socket();
    }
  }

  void read_message() {
    const std::optional<WebMessage> message = socket_->message();
    if (!message || message->opcode == close_opcode) {
      lose_socket();
    } else if (message->opcode == binary_opcode) {
      deliver(sdk::BrowserEvent::frame, message->payload);
    }
  }

  void lose_socket() {
    socket_.reset();
    deliver(sdk::BrowserEvent::socket_closed, {});
  }

  int port_;
  std::optional<WebClient> socket_;
};

}  // namespace

std::unique_ptr<sdk::PacketTransport> page_transport(int port) {
  return std::make_unique<PageTransport>(port);
}

Client connect_by_websocket(const ClientOptions& options, int port) {
  ClientOptions on_stream = options;
  on_stream.transport = Transport::tcp;
  return Client(std::make_unique<sdk::Session>(
      on_stream, sdk::with_link_conditions(page_transport(port), options.conditions)));
}

}  // namespace tilewire::test
