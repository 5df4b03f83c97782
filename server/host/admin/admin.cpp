#include "host/admin/admin.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <sys/resource.h>

#include <algorithm>
#include <asio/post.hpp>

#include "host/io/interfaces.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host {
namespace {

using http::Response;

constexpr const char* plain_text = "text/plain; version=0.0.4";

constexpr rlim_t max_admin_connections = 256;
constexpr rlim_t min_admin_connections = 8;
/// The admin port takes one in this many of the process's descriptors, so that the game keeps the rest.
constexpr rlim_t descriptors_per_admin_connection = 16;

std::size_t admin_connection_limit() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  return std::clamp(descriptors.rlim_cur / descriptors_per_admin_connection, min_admin_connections,
                    max_admin_connections);
}

bool is_monitoring_path(const std::string& path) {
  return path == "/healthz" || path == "/readyz" || path == "/metrics";
}

/// A web page in a browser on this machine can reach loopback too. It can post a form there, or make its own
/// host name resolve to loopback (DNS rebinding).
bool comes_from_a_web_page(const http::Request& request) {
  const std::string_view host = request.header("Host");
  try {
    return !request.header("Origin").empty() ||
           (!host.empty() && !is_loopback_host(net::HostPort::parse(host).host));
  } catch (const Error&) {
    return true;
  }
}

/// The token may be sent as it is, or with percent escapes.
bool has_bearer_token(const http::Request& request, const std::string& token) {
  constexpr std::string_view scheme = "bearer ";
  const std::string value(request.header("Authorization"));
  if (strncasecmp(value.c_str(), scheme.data(), scheme.size()) != 0) return false;
  const std::string given = value.substr(scheme.size());
  return net::same_secret(given, token) || net::same_secret(http::percent_decode(given), token);
}

/// An exception fails this one request, and does not end the I/O thread.
Response run_quick_work(const Api::QuickWork& work) {
  try {
    return work();
  } catch (const std::exception& failure) {
    return Response::error(http::internal_error, failure.what());
  }
}

void run_work(const Api::Work& work, const http::Responder& respond) {
  if (const auto* quick = std::get_if<Api::QuickWork>(&work)) {
    respond(run_quick_work(*quick));
  } else {
    std::get<Api::SlowWork>(work)(respond);
  }
}

}  // namespace

Admin::Admin(asio::io_context& io, Setup setup)
    : io_(&io),
      setup_(std::move(setup)),
      server_(io,
              {.authorize = [this](const http::Request& request) { return authorize(request); },
               .handle = [this](const http::Request& request,
                                const http::Responder& respond) { handle(request, respond); }},
              admin_connection_limit()) {
  try {
    listener_.emplace(io, setup_.address, server_);
  } catch (const std::system_error& failure) {
    throw std::runtime_error(fmt::format("cannot listen on {} (the admin port, see --admin): {}",
                                         setup_.address.text(), failure.code().message()));
  }
}

std::optional<http::Refusal> Admin::authorize(const http::Request& request) const {
  if (is_monitoring_path(request.path)) return std::nullopt;
  if (!setup_.token.empty()) {
    if (has_bearer_token(request, setup_.token)) return std::nullopt;
    return http::Refusal{http::unauthorized, "send the admin token, as Authorization: Bearer TOKEN"};
  }
  if (!is_loopback_host(setup_.address.host))
    return http::Refusal{http::unauthorized, "off loopback, the API needs a server with --admin-token-file"};
  if (comes_from_a_web_page(request))
    return http::Refusal{http::forbidden, "without --admin-token-file, ask as localhost and with no Origin"};
  return std::nullopt;
}

void Admin::handle(const http::Request& request, const http::Responder& respond) {
  if (is_monitoring_path(request.path)) {
    respond(run_quick_work([&] { return answer_monitoring(request.path); }));
  } else if (request.body.empty()) {
    run_work(setup_.api->prepare(request), respond);
  } else {
    // The responder owns the connection. It is moved back, so that only the I/O thread ever destroys that.
    asio::post(body_thread_, [this, &request, respond = http::Responder(respond)]() mutable {
      Api::Work work = setup_.api->prepare(request);
      asio::post(*io_, [work = std::move(work), respond = std::move(respond)] { run_work(work, respond); });
    });
  }
}

Response Admin::answer_monitoring(const std::string& path) const {
  if (path == "/metrics") return {http::ok, setup_.metrics(), plain_text};
  if (!setup_.healthy()) return {http::unavailable, "a worker is stuck\n", plain_text};
  if (path == "/readyz" && setup_.draining()) return {http::unavailable, "draining\n", plain_text};
  return {http::ok, "ok\n", plain_text};
}

}  // namespace tilewire::host
