#include "host/webrtc/dtls.hpp"

#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/ssl.h>

#include <array>
#include <cassert>
#include <climits>
#include <stdexcept>
#include <utility>

#include "host/io/certificate.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host::webrtc {
namespace {

using namespace std::chrono_literals;

/// Every WebRTC implementation must have this cipher suite (RFC 8827).
constexpr const char* cipher_suite = "ECDHE-ECDSA-AES128-GCM-SHA256";
/// A flight may come in several datagrams, which together get one answer.
constexpr net::Time min_repeat_interval = 30ms;
/// More than any datagram that the server's sockets can receive.
constexpr std::size_t max_record_bytes = 2048;
/// OpenSSL also limits the handshake messages that it keeps for reassembly by this, or by one record's size.
constexpr long max_certificate_bytes = 4096;

void check_dtls(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL could not set up DTLS");
}

bool is_client_hello(std::string_view datagram) {
  constexpr std::size_t epoch_offset = 3;
  return datagram.size() >= DTLS1_RT_HEADER_LENGTH + DTLS1_HM_HEADER_LENGTH &&
         datagram[0] == SSL3_RT_HANDSHAKE && read_u16(datagram, epoch_offset) == 0 &&
         datagram[DTLS1_RT_HEADER_LENGTH] == SSL3_MT_CLIENT_HELLO;
}

/// Derives the keys of the records from a finished handshake (RFC 5246, section 6.3).
DtlsRecords::KeyBlock key_block_of(const SSL& ssl) {
  std::array<unsigned char, SSL_MAX_MASTER_KEY_LENGTH> master{};
  SSL_SESSION_get_master_key(SSL_get_session(&ssl), master.data(), master.size());
  std::string seed = "key expansion";
  for (const auto get_random : {SSL_get_server_random, SSL_get_client_random}) {
    std::array<char, SSL3_RANDOM_SIZE> random{};
    get_random(&ssl, net::as_unsigned(random.data()), random.size());
    seed.append(random.data(), random.size());
  }

  const std::unique_ptr<EVP_PKEY_CTX, void (*)(EVP_PKEY_CTX*)> prf(
      EVP_PKEY_CTX_new_id(EVP_PKEY_TLS1_PRF, nullptr), EVP_PKEY_CTX_free);
  DtlsRecords::KeyBlock keys{};
  std::size_t size = keys.size();
  check_dtls(prf && EVP_PKEY_derive_init(prf.get()) == 1 &&
             EVP_PKEY_CTX_set_tls1_prf_md(prf.get(), EVP_sha256()) == 1 &&
             EVP_PKEY_CTX_set1_tls1_prf_secret(prf.get(), master.data(), static_cast<int>(master.size())) ==
                 1 &&
             EVP_PKEY_CTX_add1_tls1_prf_seed(prf.get(), net::as_unsigned(seed.data()),
                                             static_cast<int>(seed.size())) == 1 &&
             EVP_PKEY_derive(prf.get(), keys.data(), &size) == 1);
  OPENSSL_cleanse(master.data(), master.size());
  return keys;
}

}  // namespace

DtlsContext::DtlsContext() : context_(SSL_CTX_new(DTLS_server_method()), SSL_CTX_free) {
  check_dtls(context_ && SSL_CTX_set_min_proto_version(handle(), DTLS1_2_VERSION) == 1 &&
             SSL_CTX_set_max_proto_version(handle(), DTLS1_2_VERSION) == 1 &&
             SSL_CTX_set_cipher_list(handle(), cipher_suite) == 1);
  SSL_CTX_set_options(handle(), SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_max_cert_list(handle(), max_certificate_bytes);
  SSL_CTX_set_session_cache_mode(handle(), SSL_SESS_CACHE_OFF);
  install_certificate(*context_, "", "");
  fingerprint_.resize(net::sha256_bytes);
  check_dtls(X509_digest(SSL_CTX_get0_certificate(handle()), EVP_sha256(),
                         net::as_unsigned(fingerprint_.data()), nullptr) == 1);
}

// OpenSSL's own memory BIO would join datagrams into one stream of bytes.
BIO* Dtls::new_bio(Dtls& owner) {
  static const auto method = [] {
    std::unique_ptr<BIO_METHOD, void (*)(BIO_METHOD*)> made(
        BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "datagrams"), BIO_meth_free);
    check_dtls(made != nullptr);
    BIO_meth_set_read(made.get(), [](BIO* bio, char* into, int room) {
      const std::string_view datagram = std::exchange(static_cast<Dtls*>(BIO_get_data(bio))->to_openssl_, {});
      BIO_clear_retry_flags(bio);
      if (!datagram.empty()) return static_cast<int>(datagram.copy(into, static_cast<std::size_t>(room)));
      BIO_set_retry_read(bio);
      return -1;
    });
    BIO_meth_set_write(made.get(), [](BIO* bio, const char* bytes, int size) {
      static_cast<Dtls*>(BIO_get_data(bio))
          ->from_openssl_.emplace_back(bytes, static_cast<std::size_t>(size));
      return size;
    });
    BIO_meth_set_ctrl(made.get(),
                      [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return made;
  }();
  BIO* bio = BIO_new(method.get());
  check_dtls(bio != nullptr);
  BIO_set_data(bio, &owner);
  BIO_set_init(bio, 1);
  return bio;
}

Dtls::Dtls(const DtlsContext& context, Sink send_datagram, Sink on_record)
    : send_datagram_(std::move(send_datagram)),
      on_record_(std::move(on_record)),
      ssl_(SSL_new(context.handle()), SSL_free) {
  check_dtls(ssl_ != nullptr);
  BIO* bio = new_bio(*this);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mtu(ssl_.get(), net::max_packet_bytes);
  // OpenSSL's timer reads the real clock and cannot be turned off, so it is set to over an hour.
  DTLS_set_timer_cb(ssl_.get(), [](SSL*, unsigned) { return UINT_MAX; });
  SSL_set_accept_state(ssl_.get());
}

bool Dtls::receive(std::string_view datagram, net::Time now) {
  if (state_ == State::closed || datagram.empty()) return false;
  if (state_ == State::handshaking)
    return !flight_.datagrams.empty() && is_client_hello(datagram) ? repeat_flight(now)
                                                                   : continue_handshake(datagram);
  if (type_of(datagram) == RecordType::handshake) return repeat_flight(now);

  bool all_used = true;
  while (const std::optional<std::string_view> record = take_record(datagram))
    all_used = state_ == State::open && read_record(*record) && all_used;
  return all_used && datagram.empty();
}

bool Dtls::continue_handshake(std::string_view datagram) {
  to_openssl_ = datagram;
  if (SSL_do_handshake(ssl_.get()) == 1) {
    records_.emplace(key_block_of(*ssl_));
    state_ = State::open;
  } else if (!SSL_want_read(ssl_.get()) || ++handshake_datagrams_ == max_handshake_datagrams) {
    state_ = State::closed;
  }
  ERR_clear_error();
  to_openssl_ = {};
  if (state_ != State::handshaking) ssl_.reset();

  for (const std::string& each : from_openssl_) send_datagram_(each);
  if (!from_openssl_.empty()) flight_ = {std::exchange(from_openssl_, {})};
  return state_ != State::closed;
}

bool Dtls::repeat_flight(net::Time now) {
  if (flight_.datagrams.empty() || flight_.repeats == max_repeated_flights || now < flight_.next_repeat)
    return false;
  ++flight_.repeats;
  flight_.next_repeat = now + min_repeat_interval;
  for (const std::string& datagram : flight_.datagrams) send_datagram_(datagram);
  return true;
}

bool Dtls::read_record(std::string_view record) {
  const RecordType type = type_of(record);
  if (type != RecordType::data && type != RecordType::alert) return false;
  std::array<char, max_record_bytes> buffer;
  const std::optional<std::string_view> content = records_->open(record, buffer);
  if (!content) return false;
  flight_.datagrams.clear();
  if (type == RecordType::data) {
    on_record_(*content);
  } else if (content->front() == SSL3_AL_FATAL) {
    close_silently();
  } else if (content->back() == SSL3_AD_CLOSE_NOTIFY) {
    close();
  }
  return true;
}

void Dtls::send_record(RecordType type, std::string_view content) {
  assert(content.size() <= max_content_bytes);
  if (state_ != State::open) return;
  std::array<char, net::max_packet_bytes> buffer;
  const std::span<char> record(buffer.data(), content.size() + dtls_overhead_bytes);
  records_->seal(type, content, record);
  send_datagram_({record.data(), record.size()});
}

void Dtls::close() {
  constexpr std::array<char, 2> close_notify{SSL3_AL_WARNING, SSL3_AD_CLOSE_NOTIFY};
  send_record(RecordType::alert, {close_notify.data(), close_notify.size()});
  state_ = State::closed;
}

}  // namespace tilewire::host::webrtc
