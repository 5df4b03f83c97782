#include "host/admin.hpp"

#include <fmt/core.h>
#include <httplib.h>

namespace tilewire::host {
namespace {

constexpr std::size_t threads = 4;
constexpr std::size_t max_request_bytes = 65536;
constexpr int unavailable = 503;

}  // namespace

Admin::Admin(const net::HostPort& address, std::function<std::optional<Report>()> ask)
    : http_(std::make_unique<httplib::Server>()), port_(address.port) {
  const auto route = [&](const std::string& path,
                         std::function<std::optional<std::string>(const Report&)> answer) {
    http_->Get(path, [ask, answer](const httplib::Request& /*request*/, httplib::Response& response) {
      const std::optional<Report> report = ask();
      const std::optional<std::string> text = report ? answer(*report) : std::nullopt;
      if (!text) response.status = unavailable;
      response.set_content(text.value_or(report ? "draining\n" : "not answering\n"),
                           "text/plain; version=0.0.4");
    });
  };
  route("/healthz", [](const Report& /*report*/) { return "ok\n"; });
  route("/readyz", [](const Report& report) { return report.ready ? std::optional("ok\n") : std::nullopt; });
  route("/metrics", [](const Report& report) { return report.metrics; });

  http_->new_task_queue = [] { return new httplib::ThreadPool(threads); };
  http_->set_payload_max_length(max_request_bytes);
  http_->set_keep_alive_max_count(1);
  // The library's own choice is SO_REUSEPORT, which would hide that the port is in use.
  http_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  const std::string host = address.host.empty() ? "0.0.0.0" : address.host;
  if (port_ == 0 ? (port_ = http_->bind_to_any_port(host)) < 0 : !http_->bind_to_port(host, port_)) {
    throw std::runtime_error(fmt::format("cannot listen on {} (the admin port, see --admin): {}",
                                         address.text(), std::generic_category().message(errno)));
  }
  thread_ = std::thread([this] { http_->listen_after_bind(); });
  // Stopping it before it has started would do nothing.
  while (!http_->is_running()) std::this_thread::yield();
}

Admin::~Admin() {
  http_->stop();
  thread_.join();
}

}  // namespace tilewire::host
