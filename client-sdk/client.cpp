#include "tilewire/client.hpp"

#include <algorithm>

#include "session/session.hpp"

namespace tilewire {

Client Client::connect(ClientOptions options) {
  std::unique_ptr<sdk::PacketTransport> transport =
      sdk::with_link_conditions(sdk::make_transport(options), options.conditions);
  return Client(std::make_unique<sdk::Session>(std::move(options), std::move(transport)));
}

Client::Client(std::unique_ptr<sdk::Session> session)
    : MatchView(session->view()), session_(std::move(session)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::set_input(const Input& input) { session_->set_input(input); }
void Client::update() { session_->update(); }
bool Client::send(const Message& message) { return session_->send(message); }
bool Client::chat(std::string_view text, bool to_team) { return session_->chat(text, to_team); }
void Client::leave() { session_->connection().leave(); }

ClientState Client::state() const { return session_->connection().state(); }
double Client::load_progress() const { return session_->connection().load_progress(); }
const std::optional<Ending>& Client::ending() const { return session_->connection().ending(); }
const std::string& Client::game_error() const { return session_->connection().game_error(); }
bool Client::paused() const { return session_->connection().paused(); }
const std::string& Client::match() const { return session_->match(); }
PlayerId Client::own_player_id() const { return session_->player(); }

const BodyView* Client::own_body() const {
  const auto found = std::ranges::find(bodies(), true, &BodyView::own);
  return found == bodies().end() ? nullptr : &*found;
}

Tick Client::tick() const { return session_->tick(); }
LinkStats Client::stats() const { return session_->stats(); }
std::span<const float> Client::corrections() const { return session_->corrections(); }

}  // namespace tilewire
