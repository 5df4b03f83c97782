// Plain HTTP, for the admin port and the Agones sidecar. Nothing else uses cpp-httplib.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "net/address.hpp"
#include "net/protocol.hpp"

namespace httplib {
class Client;
class Server;
}  // namespace httplib

namespace tilewire::host::http {

enum Status : int {
  ok = 200,
  created = 201,
  accepted = 202,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  length_required = 411,
  too_large = 413,
  unavailable = 503,
};

struct Request {
  std::string method = "GET";
  std::string path{};
  std::string body{};
  std::map<std::string, std::string> query{};
  // The headers of these names.
  std::string authorization{};
  std::string host{};
  std::string origin{};
};

struct Response {
  int status = ok;
  std::string body{};
  std::string type = "application/json";

  /// `{"error": why}`
  static Response error(Status status, std::string_view why);
};

/// Serves on threads of its own.
class Listener {
 public:
  static constexpr std::size_t max_body_bytes = 65536;

  struct Handlers {
    /// Sees each request before its body is read, and may refuse it.
    std::function<std::optional<Response>(const Request&)> screen{};
    std::function<Response(const Request&)> answer{};
  };

  /// Throws a `std::system_error` if the port cannot be opened.
  Listener(const net::HostPort& address, const Handlers& handlers);
  ~Listener();

  int port() const { return port_; }

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::thread thread_;
};

class Client {
 public:
  /// It gives up on a server that is silent for `patience`.
  Client(const net::HostPort& address, net::Time patience);
  ~Client();

  /// Nothing if no answer came.
  std::optional<Response> send(const Request& request);
  /// Hands over each line of the answer as it comes, until it ends.
  void read_lines(const std::string& path, const std::function<void(std::string_view)>& on_line);
  /// From any thread: ends the request that is under way.
  void cancel();

 private:
  std::unique_ptr<httplib::Client> client_;
};

}  // namespace tilewire::host::http
