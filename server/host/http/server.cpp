#include "host/http/server.hpp"

#include <algorithm>

namespace tilewire::host::http {

Server::Server(asio::io_context& io, Handlers handlers, std::size_t max_connections)
    : io_(&io), handlers_(std::move(handlers)), max_connections_(max_connections) {}

bool Server::make_room() {
  if (on_stopped_) return false;
  if (connections_.size() < max_connections_) return true;
  const auto oldest_idle = std::ranges::find_if(connections_, &Connection::idle);
  if (oldest_idle == connections_.end()) return false;
  if (!(*oldest_idle)->answered()) ++evictions_;
  (*oldest_idle)->close();
  return true;
}

void Server::serve(std::unique_ptr<Stream> stream) {
  if (!make_room()) return;
  const auto connection = std::make_shared<Connection>(*io_, std::move(stream), handlers_,
                                                       [this](const Connection& closed) { remove(closed); });
  connections_.push_back(connection);
  connection->start();
}

void Server::stop(std::function<void()> on_stopped) {
  if (on_stopped_) return;
  on_stopped_ = std::move(on_stopped);
  if (connections_.empty()) on_stopped_();
  // The loop runs over a copy, because closing a connection removes it from the list.
  for (const auto& connection : std::vector(connections_)) {
    if (connection->idle()) connection->close();
  }
}

void Server::remove(const Connection& closed) {
  std::erase_if(connections_, [&](const auto& connection) { return connection.get() == &closed; });
  if (on_stopped_ && connections_.empty()) on_stopped_();
}

}  // namespace tilewire::host::http
