#include "host/web/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "host/io/interfaces.hpp"
#include "host/web/qr_code.hpp"

namespace tilewire::host::web {

std::vector<Link> links_to(const LinkSources& sources) {
  std::vector<Link> links;
  const auto add = [&](Link::Reach reach, const net::HostPort& address) {
    links.push_back({reach, fmt::format("{}://{}/", sources.https ? "https" : "http", address.text())});
  };
  const auto& [host, port] = sources.listening;
  if (is_wildcard_host(host)) {
    add(Link::Reach::machine, {"localhost", port});
    for (const std::string& each : sources.machine_hosts) add(Link::Reach::network, {each, port});
  } else {
    add(is_loopback_host(host) ? Link::Reach::machine : Link::Reach::network, sources.listening);
  }
  for (const std::string& address : sources.public_addresses)
    add(Link::Reach::internet, net::HostPort::parse(address, port));
  return links;
}

const Link& best_link(const std::vector<Link>& links) {
  return *std::ranges::max_element(links, {}, &Link::reach);
}

void announce(const std::vector<Link>& links, const Log& log) {
  constexpr std::array places{"this machine", "this network", "the Internet"};
  for (const Link& link : links) {
    const char* place = places.at(static_cast<std::size_t>(link.reach));
    // In text, the link has no quotes around it, so that it is easy to click or copy.
    if (log.is_json()) {
      log.info("link", {{"from", place}, {"url", link.url}});
    } else {
      log.info(fmt::format("play from {}: {}", place, link.url));
    }
  }
  const Link& best = best_link(links);
  if (best.reach != Link::Reach::machine && !log.is_json() && log.is_on_terminal())
    log.info(fmt::format("scan this to open {}\n{}", best.url, draw_qr_code(best.url)));
}

}  // namespace tilewire::host::web
