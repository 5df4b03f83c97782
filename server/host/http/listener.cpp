#include "host/http/listener.hpp"

#include <asio/ip/v6_only.hpp>

namespace tilewire::host::http {
namespace {

constexpr std::chrono::milliseconds listener_retry_delay{10};

/// An IPv6 socket accepts IPv4 connections too, but not every system has IPv6.
std::string wildcard_address(asio::io_context& io) {
  std::error_code no_ipv6;
  return asio::ip::tcp::acceptor(io).open(asio::ip::tcp::v6(), no_ipv6) ? "0.0.0.0" : "::";
}

}  // namespace

Listener::Listener(asio::io_context& io, const net::HostPort& address, Server& server)
    : server_(&server), acceptor_(io), retry_timer_(io) {
  std::error_code unknown_host;
  const auto candidates = asio::ip::tcp::resolver(io).resolve(
      address.host.empty() ? wildcard_address(io) : address.host, std::to_string(address.port), unknown_host);
  std::error_code last_failure = std::make_error_code(std::errc::address_not_available);
  for (const auto& candidate : candidates) {
    try {
      open(candidate.endpoint());
      wait_for_connection();
      return;
    } catch (const std::system_error& failure) {
      last_failure = failure.code();
      acceptor_.close();
    }
  }
  throw std::system_error(last_failure);
}

void Listener::open(const asio::ip::tcp::endpoint& endpoint) {
  acceptor_.open(endpoint.protocol());
  acceptor_.set_option(asio::socket_base::reuse_address(true));
  if (endpoint.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
  acceptor_.non_blocking(true);
  acceptor_.bind(endpoint);
  acceptor_.listen();
  port_ = acceptor_.local_endpoint().port();
}

/// Waiting and accepting are separate steps, so that the server can make room before a descriptor is taken.
void Listener::wait_for_connection() {
  acceptor_.async_wait(asio::socket_base::wait_read, [this](std::error_code failure) {
    if (!failure && accept()) {
      wait_for_connection();
      return;
    }
    // Every connection is busy, or the process has no descriptor left. New clients wait in the kernel's
    // queue.
    retry_timer_.expires_after(listener_retry_delay);
    retry_timer_.async_wait([this](std::error_code /*cancelled*/) { wait_for_connection(); });
  });
}

bool Listener::accept() {
  if (!server_->make_room()) return false;
  std::error_code failure;
  asio::ip::tcp::socket socket = acceptor_.accept(failure);
  if (!failure) server_->serve(std::make_unique<AsioStream<asio::ip::tcp::socket>>(std::move(socket)));
  return !failure;
}

}  // namespace tilewire::host::http
