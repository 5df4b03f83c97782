#include "support/http.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "support/proxy.hpp"

namespace tilewire::test {

Outcome ask(const Serving& server, const std::string& line, const std::string& body, const Words& headers) {
  std::string request = line + " HTTP/1.1\r\n";
  for (const std::string& header : headers) request += header + "\r\n";
  if (!body.empty()) request += "Content-Length: " + std::to_string(body.size()) + "\r\n";
  request += "\r\n" + body;

  const int socket = connected_socket(SOCK_STREAM, server.admin_port);
  send(socket, request.data(), request.size(), MSG_NOSIGNAL);
  std::string answer;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = recv(socket, block.data(), block.size(), 0)) > 0;)
    answer.append(block.data(), static_cast<std::size_t>(count));
  close(socket);
  if (answer.empty()) return {};
  return {std::stoi(answer.substr(answer.find(' '))), answer.substr(answer.find("\r\n\r\n") + 4)};
}

double metric(const Serving& server, const std::string& name) {
  const std::string page = ask(server, "GET /metrics").out;
  const std::string start = "\ntilewire_" + name + " ";
  const std::size_t at = page.find(start);
  if (at == std::string::npos) throw std::runtime_error("there is no metric " + name + " in: " + page);
  return std::stod(page.substr(at + start.size()));
}

}  // namespace tilewire::test
