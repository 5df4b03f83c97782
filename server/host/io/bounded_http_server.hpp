// cpp-httplib's server, with a bound on its connections, and on each request's size and time.
//
// The library limits only each wait and each line, so by itself it lets a client hold a thread for ever with
// a trickle of bytes, or fill the memory with headers.
#pragma once

#include <httplib.h>
#include <poll.h>

#include <condition_variable>
#include <mutex>

#include "host/io/clock.hpp"

namespace tilewire::host::http {

/// It answers one request on each connection.
class BoundedServer : public httplib::Server {
 public:
  struct Bounds {
    std::size_t threads = 0;
    /// Those that are answered and those that wait. Others stay with the kernel, where they take no
    /// descriptor.
    std::size_t connections = 0;
    std::size_t request_bytes = 0;
    /// For the whole request to come, and again for each part of the answer to go.
    net::Time patience{};
  };

  explicit BoundedServer(Bounds bounds) : bounds_(bounds) {
    new_task_queue = [bounds] { return new Pool(bounds); };
  }

 private:
  class Pool : public httplib::ThreadPool {
   public:
    explicit Pool(Bounds bounds) : ThreadPool(bounds.threads), room_(bounds.connections) {}

    void enqueue(std::function<void()> job) override {
      std::unique_lock lock(room_mutex_);
      --room_;
      ThreadPool::enqueue([this, job = std::move(job)] {
        job();
        const std::scoped_lock done(room_mutex_);
        ++room_;
        freed_.notify_one();
      });
      freed_.wait(lock, [this] { return room_ > 0; });
    }

   private:
    std::mutex room_mutex_;
    std::condition_variable freed_;
    std::size_t room_;
  };

  class Connection : public httplib::Stream {
   public:
    Connection(int descriptor, Bounds bounds)
        : descriptor_(descriptor),
          left_(bounds.request_bytes),
          patience_(bounds.patience),
          deadline_(now() + patience_) {}

    bool is_readable() const override { return left_ > 0 && ready(POLLIN, deadline_); }
    bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    int socket() const override { return descriptor_; }

    ssize_t read(char* bytes, std::size_t size) override {
      const ssize_t count =
          is_readable() ? recv(descriptor_, bytes, std::min(size, left_), MSG_DONTWAIT) : -1;
      if (count > 0) left_ -= static_cast<std::size_t>(count);
      return count;
    }

    ssize_t write(const char* bytes, std::size_t size) override {
      const net::Time deadline = now() + patience_;
      for (std::string_view rest(bytes, size); !rest.empty();) {
        const ssize_t count = ready(POLLOUT, deadline)
                                  ? send(descriptor_, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL)
                                  : -1;
        if (count < 0) return count;
        rest.remove_prefix(static_cast<std::size_t>(count));
      }
      return static_cast<ssize_t>(size);
    }

   private:
    bool ready(short event, net::Time deadline) const {
      pollfd wanted{descriptor_, event, 0};
      for (net::Time left{}; (left = deadline - now()) > net::Time{};) {
        if (poll(&wanted, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count())) >
            0)
          return true;
      }
      return false;
    }

    int descriptor_;
    std::size_t left_;
    net::Time patience_;
    net::Time deadline_;
  };

  /// The library would take the body of `curl -d` for a form, and copy an answer once for each range.
  static void make_plain(httplib::Request& request) {
    request.headers.erase("Content-Type");
    request.ranges.clear();
  }

  bool process_and_close_socket(int descriptor) override {
    Connection connection(descriptor, bounds_);
    bool closed = false;
    const bool answered =
        svr_sock_ != INVALID_SOCKET && process_request(connection, true, closed, make_plain);
    // Closing with a refused body unread would reset the connection, and could destroy the answer on its way.
    shutdown(descriptor, SHUT_WR);
    for (std::array<char, 4096> unwanted{};
         answered && connection.read(unwanted.data(), unwanted.size()) > 0;) {
    }
    close(descriptor);
    return answered;
  }

  Bounds bounds_;
};

}  // namespace tilewire::host::http
