#include "host/io/udp_socket.hpp"

#include <linux/filter.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>
#include <system_error>
#include <utility>

#include "base/prefetch.hpp"
#include "host/io/interfaces.hpp"
#include "host/io/ip_address.hpp"

namespace tilewire::host {
namespace {

constexpr std::size_t batch_size = 64;
constexpr std::size_t max_batches = 64;
/// A browser's DTLS handshake has datagrams that are longer than any packet. A datagram that is longer still
/// is cut off, and then fails its checks.
constexpr std::size_t max_datagram_bytes = 1500;
static_assert(max_datagram_bytes > net::max_packet_bytes);
constexpr int buffer_bytes = 4 << 20;

union Address {
  sockaddr_in v4;
  sockaddr_in6 v6;
};

void check(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
}

int set_option(int descriptor, int level, int name, int value) {
  return setsockopt(descriptor, level, name, &value, sizeof value);
}

std::array<std::uint8_t, 16> mapped(in_addr address) {
  std::array<std::uint8_t, 16> bytes = mapped_ipv4_network.bytes;
  std::memcpy(&bytes[IpAddress::v4_offset], &address, sizeof address);
  return bytes;
}

template <class Info>
Info read_control(const cmsghdr& control) {
  Info info{};
  std::memcpy(&info, CMSG_DATA(&control), sizeof info);
  return info;
}

template <class Info>
void write_control(msghdr& message, int level, int type, const Info& info) {
  message.msg_controllen = CMSG_SPACE(sizeof info);
  auto* control = static_cast<cmsghdr*>(message.msg_control);
  control->cmsg_level = level;
  control->cmsg_type = type;
  control->cmsg_len = CMSG_LEN(sizeof info);
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
}

match::Endpoint endpoint_of(msghdr& message, const Address& from, bool is_v6) {
  match::Endpoint endpoint{.port = is_v6 ? from.v6.sin6_port : from.v4.sin_port,
                           .scope = is_v6 ? from.v6.sin6_scope_id : 0};
  endpoint.remote = is_v6 ? std::to_array(from.v6.sin6_addr.s6_addr) : mapped(from.v4.sin_addr);
  if (const cmsghdr* control = CMSG_FIRSTHDR(&message)) {
    endpoint.local = is_v6 ? std::to_array(read_control<in6_pktinfo>(*control).ipi6_addr.s6_addr)
                           : mapped(read_control<in_pktinfo>(*control).ipi_addr);
  }
  return endpoint;
}

}  // namespace

struct UdpSocket::Batch {
  struct Slot {
    Address address{};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control{};
    iovec vector{};
    std::array<char, max_datagram_bytes> bytes{};
  };

  Batch() {
    constexpr std::size_t usual_datagram_bytes = 64;
    hot_memory.push_back(MemoryRange::of(headers));
    for (const Slot& slot : slots)
      hot_memory.push_back(MemoryRange::of(slot, offsetof(Slot, bytes) + usual_datagram_bytes));
  }

  msghdr& reset(std::size_t index) {
    Slot& slot = slots[index];
    slot.vector = {slot.bytes.data(), slot.bytes.size()};
    return headers[index].msg_hdr = {&slot.address,
                                     sizeof slot.address,
                                     &slot.vector,
                                     1,
                                     slot.control.data(),
                                     slot.control.size(),
                                     0};
  }

  std::array<Slot, batch_size> slots{};
  std::array<mmsghdr, batch_size> headers{};
  /// The kernel reads and writes the slots one by one, and would wait for each.
  std::vector<MemoryRange> hot_memory{};
};

UdpSocket::Group UdpSocket::open_group(const net::HostPort& address, std::size_t workers) {
  // With SO_REUSEPORT, binding succeeds even if another program shares the port. So first bind once without
  // it.
  if (workers > 1) const UdpSocket alone(address, false);
  Group group;
  for (std::size_t i = 0; i < workers; ++i)
    group.of_workers.push_back(std::make_unique<UdpSocket>(address, workers > 1));
  if (workers == 1) return group;
  group.shared = std::make_unique<UdpSocket>(address, true);

  // The program returns the index of a socket, in the order in which they were bound.
  std::array<sock_filter, 5> steering{{{BPF_LD | BPF_B | BPF_ABS, 0, 0, 0},
                                       {BPF_JMP | BPF_JGE | BPF_K, 1, 0, match::first_worker_byte},
                                       {BPF_RET | BPF_K, 0, 0, static_cast<std::uint32_t>(workers)},
                                       {BPF_ALU | BPF_SUB | BPF_K, 0, 0, match::first_worker_byte},
                                       {BPF_RET | BPF_A, 0, 0, 0}}};
  const sock_fprog program{steering.size(), steering.data()};
  check(
      setsockopt(group.shared->descriptor_, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &program, sizeof program));
  return group;
}

UdpSocket::UdpSocket(const net::HostPort& address, bool reuses_port)
    : is_v6_(address.host.find(':') != std::string::npos),
      wildcard_(is_wildcard_host(address.host)),
      in_(std::make_unique<Batch>()),
      out_(std::make_unique<Batch>()) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found) != 0) {
    throw std::system_error(EADDRNOTAVAIL, std::generic_category());
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> local(found, freeaddrinfo);
  descriptor_ = socket(local->ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  check(descriptor_);
  try {
    if (is_v6_) check(set_option(descriptor_, IPPROTO_IPV6, IPV6_V6ONLY, 0));
    if (wildcard_)
      check(is_v6_ ? set_option(descriptor_, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1)
                   : set_option(descriptor_, IPPROTO_IP, IP_PKTINFO, 1));
    if (reuses_port) check(set_option(descriptor_, SOL_SOCKET, SO_REUSEPORT, 1));
    // The system limits the size of these buffers. Only a privileged process may force a larger size.
    if (set_option(descriptor_, SOL_SOCKET, SO_RCVBUFFORCE, buffer_bytes) < 0)
      set_option(descriptor_, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
    if (set_option(descriptor_, SOL_SOCKET, SO_SNDBUFFORCE, buffer_bytes) < 0)
      set_option(descriptor_, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
    check(bind(descriptor_, local->ai_addr, local->ai_addrlen));
  } catch (...) {
    close(descriptor_);
    throw;
  }
  for (std::size_t i = 0; i < batch_size; ++i) in_->reset(i);
}

UdpSocket::~UdpSocket() { close(descriptor_); }

std::size_t UdpSocket::receive_from(const UdpSocket& source, const Receiver& receiver) {
  std::array<match::Datagram, batch_size> datagrams;
  std::size_t total = 0;
  prefetch_all(in_->hot_memory);
  for (std::size_t batch = 0; batch < max_batches && total == batch * batch_size; ++batch) {
    const int count = recvmmsg(source.descriptor_, in_->headers.data(), batch_size, 0, nullptr);
    if (count <= 0) break;
    const std::span batch_read(datagrams.data(), static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < batch_read.size(); ++i) {
      const Batch::Slot& slot = in_->slots[i];
      batch_read[i] = {{slot.bytes.data(), in_->headers[i].msg_len},
                       endpoint_of(in_->headers[i].msg_hdr, slot.address, is_v6_)};
      in_->reset(i);
    }
    receiver(batch_read);
    total += batch_read.size();
  }
  return total;
}

void UdpSocket::queue(const match::Endpoint& to, std::string_view bytes) {
  if (queued_ == batch_size) send_queued();
  if (queued_ == 0) prefetch_all(out_->hot_memory);
  msghdr& message = out_->reset(queued_);
  Batch::Slot& slot = out_->slots[queued_++];
  slot.vector.iov_len = bytes.copy(slot.bytes.data(), slot.bytes.size());
  message.msg_controllen = 0;
  if (is_v6_) {
    slot.address.v6 = {AF_INET6, to.port, 0, std::bit_cast<in6_addr>(to.remote), to.scope};
    if (wildcard_)
      write_control(message, IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{std::bit_cast<in6_addr>(to.local), 0});
  } else {
    in_pktinfo source{};
    slot.address.v4 = {AF_INET, to.port, {}, {}};
    std::memcpy(&slot.address.v4.sin_addr, &to.remote[IpAddress::v4_offset], sizeof(in_addr));
    std::memcpy(&source.ipi_spec_dst, &to.local[IpAddress::v4_offset], sizeof(in_addr));
    if (wildcard_) write_control(message, IPPROTO_IP, IP_PKTINFO, source);
  }
}

void UdpSocket::send_queued() {
  for (std::size_t next = 0; next < queued_;) {
    const int sent = sendmmsg(descriptor_, &out_->headers[next], static_cast<unsigned>(queued_ - next), 0);
    // A datagram that fails is skipped, so that one unreachable address does not block the others.
    failed_ += sent > 0 ? 0 : 1;
    next += sent > 0 ? static_cast<std::size_t>(sent) : 1;
  }
  queued_ = 0;
}

std::size_t UdpSocket::flush() {
  send_queued();
  return std::exchange(failed_, 0);
}

}  // namespace tilewire::host
