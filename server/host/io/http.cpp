#include "host/io/http.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "host/io/bounded_http_server.hpp"
#include "host/telemetry/json_text.hpp"

namespace tilewire::host::http {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_head_bytes = 16384;
constexpr BoundedServer::Bounds bounds{.threads = 8,
                                       .connections = 64,
                                       .request_bytes = max_head_bytes + Listener::max_body_bytes,
                                       .patience = 2s};
constexpr auto connect_patience = 1s;
constexpr std::size_t max_line_bytes = std::size_t{4} << 20;

Request convert(const httplib::Request& request) {
  return {request.method == "HEAD" ? "GET" : request.method,
          request.path,
          request.body,
          {request.params.begin(), request.params.end()},
          request.get_header_value("Authorization"),
          request.get_header_value("Host"),
          request.get_header_value("Origin")};
}

void reply(const Response& response, httplib::Response& out) {
  out.status = response.status;
  if (response.status == unauthorized) out.set_header("WWW-Authenticate", "Bearer");
  out.set_content(response.body, response.type);
}

/// Nothing for a request whose body is worth reading. The library would wait for the body of a POST that has
/// none, and does not limit one that comes in chunks.
std::optional<Response> answer_early(const httplib::Request& request, const Listener::Handlers& handlers) {
  if (std::optional<Response> refusal = handlers.screen(convert(request))) return refusal;
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return Response::error(length_required, "send the body as it is, with a Content-Length");
  const auto length = request.get_header_value<std::uint64_t>("Content-Length");
  if (length > Listener::max_body_bytes)
    return Response::error(too_large, fmt::format("the body is over {} bytes", Listener::max_body_bytes));
  if (length == 0 || request.method == "GET") return handlers.answer(convert(request));
  return std::nullopt;
}

}  // namespace

Response Response::error(Status status, std::string_view why) {
  return {status, Json::object({{"error", why}}).text() + "\n"};
}

Listener::Listener(const net::HostPort& address, const Handlers& handlers)
    : server_(std::make_unique<BoundedServer>(bounds)), port_(address.port) {
  server_->set_pre_routing_handler([handlers](const httplib::Request& request, httplib::Response& out) {
    const std::optional<Response> response = answer_early(request, handlers);
    if (response) reply(*response, out);
    return response ? httplib::Server::HandlerResponse::Handled : httplib::Server::HandlerResponse::Unhandled;
  });
  const auto with_body = [handlers](const httplib::Request& request, httplib::Response& out) {
    reply(handlers.answer(convert(request)), out);
  };
  const std::string any_path = ".{0,256}";
  server_->Post(any_path, with_body).Put(any_path, with_body).Patch(any_path, with_body);
  server_->Delete(any_path, with_body);

  server_->set_error_handler([](const httplib::Request& /*request*/, httplib::Response& out) {
    if (out.body.empty())
      reply(
          Response::error(static_cast<Status>(out.status), "the request is malformed, too long or too slow"),
          out);
  });
  // The library's own choice is SO_REUSEPORT, which would hide that the port is in use.
  server_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  const std::string host = address.host.empty() ? "0.0.0.0" : address.host;
  errno = EADDRNOTAVAIL;  // A name that does not resolve sets none.
  if (port_ == 0 ? (port_ = server_->bind_to_any_port(host)) < 0 : !server_->bind_to_port(host, port_))
    throw std::system_error(errno, std::generic_category());
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  // Stopping it before it has started would do nothing.
  while (!server_->is_running()) std::this_thread::yield();
}

Listener::~Listener() {
  server_->stop();
  thread_.join();
}

Client::Client(const net::HostPort& address, net::Time patience)
    : client_(std::make_unique<httplib::Client>(address.host, address.port)) {
  client_->set_connection_timeout(connect_patience);
  client_->set_read_timeout(patience);
  client_->set_write_timeout(patience);
}

Client::~Client() = default;

std::optional<Response> Client::send(const Request& request) {
  httplib::Request out;
  out.method = request.method;
  out.path = request.path;
  out.body = request.body;
  if (!request.body.empty()) out.set_header("Content-Type", "application/json");
  const httplib::Result result = client_->send(out);
  if (!result) return std::nullopt;
  return Response{result->status, result->body, result->get_header_value("Content-Type")};
}

void Client::read_lines(const std::string& path, const std::function<void(std::string_view)>& on_line) {
  std::string rest;
  client_->Get(path, [&](const char* bytes, std::size_t size) {
    rest.append(bytes, size);
    for (std::size_t end = 0; (end = rest.find('\n')) != std::string::npos; rest.erase(0, end + 1))
      on_line(std::string_view(rest).substr(0, end));
    return rest.size() <= max_line_bytes;
  });
}

void Client::cancel() { client_->stop(); }

}  // namespace tilewire::host::http
