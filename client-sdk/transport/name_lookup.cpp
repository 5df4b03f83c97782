#include "transport/name_lookup.hpp"

#include <asio/io_context.hpp>
#include <thread>

namespace tilewire::sdk {

LookupResult system_resolver(const net::HostPort& server) {
  asio::io_context io;
  LookupResult result;
  for (const auto& entry :
       asio::ip::tcp::resolver(io).resolve(server.host, std::to_string(server.port), result.failure))
    result.endpoints.push_back(entry.endpoint());
  return result;
}

std::future<LookupResult> start_lookup(Resolver resolver, net::HostPort server) {
  const auto promise = std::make_shared<std::promise<LookupResult>>();
  std::future<LookupResult> result = promise->get_future();
  try {
    std::thread([promise, resolver = std::move(resolver), server = std::move(server)] {
      promise->set_value(resolver(server));
    }).detach();
  } catch (const std::system_error& no_thread) {
    promise->set_value({.failure = no_thread.code()});
  }
  return result;
}

}  // namespace tilewire::sdk
