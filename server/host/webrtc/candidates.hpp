// Chooses the addresses at which a browser is told to try the server's UDP port: its ICE candidates.
#pragma once

#include <string>
#include <vector>

#include "host/io/interfaces.hpp"
#include "net/address.hpp"

namespace tilewire::host::webrtc {

class Candidates {
 public:
  static constexpr std::size_t max_public_addresses = 8;
  static constexpr std::size_t max_addresses_of_a_name = 4;
  /// The most that `for_client` returns.
  static constexpr std::size_t max_addresses =
      max_public_addresses * max_addresses_of_a_name + max_machine_hosts;

  /// `listening` is the server's numeric address. Each public address is HOST or HOST:PORT, and is resolved
  /// now. Throws an `Error` for one that is malformed or cannot be resolved.
  Candidates(net::HostPort listening, const std::vector<std::string>& public_addresses);

  /// `local_host` is the numeric address of this machine that the client's stream has connected to. Each
  /// result is HOST:PORT with a numeric host.
  std::vector<std::string> for_client(const std::string& local_host) const;

 private:
  net::HostPort listening_;
  std::vector<std::string> public_;
};

}  // namespace tilewire::host::webrtc
