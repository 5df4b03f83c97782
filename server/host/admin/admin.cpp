#include "host/admin/admin.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <strings.h>

#include <future>

#include "net/crypto/crypto.hpp"

namespace tilewire::host {
namespace {

using http::Response;

constexpr const char* plain_text = "text/plain; version=0.0.4";

bool is_probe(const std::string& path) {
  return path == "/healthz" || path == "/readyz" || path == "/metrics";
}

bool is_loopback(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);
}

/// A web page can reach loopback too, by a form or by a name of its own that it points there.
bool comes_from_a_web_page(const http::Request& request) {
  try {
    return !request.origin.empty() ||
           (!request.host.empty() && !is_loopback(net::HostPort::parse(request.host).host));
  } catch (const Error&) {
    return true;
  }
}

bool bears(const http::Request& request, const std::string& token) {
  constexpr std::string_view scheme = "bearer ";
  return strncasecmp(request.authorization.c_str(), scheme.data(), scheme.size()) == 0 &&
         net::same_secret(request.authorization.substr(scheme.size()), token);
}

}  // namespace

Admin::Admin(Setup setup) : setup_(std::move(setup)) {
  try {
    listener_.emplace(setup_.address,
                      http::Listener::Handlers{[this](const auto& request) { return screen(request); },
                                               [this](const auto& request) { return answer(request); }});
  } catch (const std::system_error& failure) {
    throw std::runtime_error(fmt::format("cannot listen on {} (the admin port, see --admin): {}",
                                         setup_.address.text(), failure.code().message()));
  }
}

std::optional<Response> Admin::screen(const http::Request& request) const {
  if (is_probe(request.path)) return std::nullopt;
  if (!setup_.token.empty()) {
    if (bears(request, setup_.token)) return std::nullopt;
    return Response::error(http::unauthorized, "send the admin token, as Authorization: Bearer TOKEN");
  }
  if (!is_loopback(setup_.address.host))
    return Response::error(http::unauthorized,
                           "off loopback, the API needs a server with --admin-token-file");
  if (comes_from_a_web_page(request))
    return Response::error(http::forbidden,
                           "without --admin-token-file, ask as localhost and with no Origin");
  return std::nullopt;
}

Response Admin::answer(const http::Request& request) const {
  const auto task = std::make_shared<std::packaged_task<Response()>>(
      is_probe(request.path) ? [this, path = request.path] { return probe(path); }
                             : setup_.api->prepare(request));
  std::future<Response> response = task->get_future();
  // Whichever thread comes first settles it, so a request that was given up is never carried out later.
  const auto settled = std::make_shared<std::atomic<bool>>(false);
  setup_.post([task, settled] {
    if (!settled->exchange(true)) (*task)();
  });
  response.wait_for(io_thread_patience);
  if (settled->exchange(true)) return response.get();
  return Response::error(http::unavailable, "the server is not answering");
}

Response Admin::probe(const std::string& path) const {
  if (path == "/metrics") return {http::ok, setup_.metrics(), plain_text};
  if (!setup_.healthy()) return {http::unavailable, "a worker is stuck\n", plain_text};
  if (path == "/readyz" && setup_.draining()) return {http::unavailable, "draining\n", plain_text};
  return {http::ok, "ok\n", plain_text};
}

}  // namespace tilewire::host
