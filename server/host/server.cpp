#include "host/server.hpp"

#include <fmt/core.h>

#include <future>
#include <system_error>

#include "host/clock.hpp"
#include "host/metrics.hpp"
#include "host/reports.hpp"

namespace tilewire::host {
namespace {

/// When the system picks the port for TCP, that number may be taken for UDP.
constexpr int max_port_tries = 16;
constexpr std::chrono::seconds report_patience{2};

}  // namespace

Server::Server(std::shared_ptr<const content::Game> game, const ModeDef& mode, ServerOptions options,
               const Log& log)
    : game_(std::move(game)),
      options_(std::move(options)),
      log_(&log),
      gateway_(options_.certificate_file, options_.key_file),
      lobby_({game_,
              options_.limits,
              {options_.token_secret, options_.audience, seconds_since_1970},
              options_.threads,
              observer()},
             *this) {
  if (!options_.record_folder.empty())
    recordings_ = std::make_unique<RecordingWriter>(options_.record_folder, log);
  sim::Physics::prepare_for_threads();
  for (std::unique_ptr<UdpSocket>& socket : open_port()) {
    workers_.push_back(std::make_unique<Worker>(
        match::Shard::Setup{game_, mode, options_.limits, options_.seed, recordings_ != nullptr},
        std::move(socket), [this](match::ToLobby message) { return to_lobby(std::move(message)); },
        recordings_.get()));
  }
  admin_.emplace(options_.admin, [this] { return report(); });
}

std::optional<Admin::Report> Server::report() {
  const auto answer = std::make_shared<std::promise<Admin::Report>>();
  std::future<Admin::Report> awaited = answer->get_future();
  gateway_.post([this, answer] {
    MetricSources sources{&lobby_,           {},
                          gateway_.counts(), dropped_packets_,
                          log_->dropped(),   recordings_ ? recordings_->failures() : 0};
    for (const auto& worker : workers_) sources.workers.push_back(&worker->counters());
    answer->set_value({!lobby_.draining(), render_metrics(sources)});
  });
  return awaited.wait_for(report_patience) == std::future_status::ready ? std::optional(awaited.get())
                                                                        : std::nullopt;
}

std::vector<std::unique_ptr<UdpSocket>> Server::open_port() {
  for (int tries = 1;; ++tries) {
    std::string_view protocol = "TCP";
    try {
      address_ = gateway_.listen(options_.listen);
      protocol = "UDP";
      return UdpSocket::open_group(address_, options_.threads);
    } catch (const std::system_error& failure) {
      if (options_.listen.port == 0 && tries < max_port_tries) continue;
      throw std::runtime_error(fmt::format("cannot listen on {} ({}): {}", options_.listen.text(), protocol,
                                           failure.code().message()));
    }
  }
}

lobby::LobbyObserver Server::observer() {
  using Session = lobby::Directory::Session;
  return {
      .joined =
          [this](const std::string& match, const Session& session) {
            log_->info(
                "player joined",
                {{"match", match}, {"player", player_json(session.player, session.account, game_->def())}});
          },
      .left =
          [this](const std::string& match, const Session& session, const net::Goodbye& goodbye) {
            log_->info(
                session.spectator ? "spectator left" : "player left",
                {{"match", match}, {"name", session.player.name}, {"reason", net::name_of(goodbye.reason)}});
          },
      .refused =
          [this](const std::string& address, const net::Goodbye& goodbye) {
            log_->info("join refused", {{"address", address.empty() ? "loopback" : address},
                                        {"reason", net::name_of(goodbye.reason)},
                                        {"detail", goodbye.text}});
          },
      .round_ended =
          [this](const match::RoundResult& result) { log_->result(result_json(result, game_->def())); },
      .match_ended =
          [this](const std::string& match, const std::string& failure) {
            if (failure.empty()) log_->info("match ended", {{"match", match}});
            if (!failure.empty())
              log_->write(Log::Level::error, "match failed", {{"match", match}, {"error", failure}});
          }};
}

void Server::post(std::size_t worker, match::ToShard message) {
  if (!workers_.at(worker)->deliver(std::move(message))) ++dropped_packets_;
}

bool Server::to_lobby(match::ToLobby message) {
  using Outcome = Mailbox<match::ToLobby>::Outcome;
  const auto* frame = std::get_if<match::SendFrame>(&message);
  const bool droppable = frame != nullptr && frame->perishable;
  const Outcome outcome = inbox_.push(std::move(message), droppable);
  if (outcome == Outcome::first) gateway_.ring();
  return outcome != Outcome::dropped;
}

void Server::run() {
  const Json::Members facts{{"game", game_->name},
                            {"address", address_.text()},
                            {"port", address_.port},
                            {"admin_port", admin_->port()},
                            {"fingerprint", gateway_.fingerprint()}};
  log_->info("listening", facts);
  Json::Members line{{"event", "listening"}};
  line.insert(line.end(), facts.begin(), facts.end());
  log_->result(Json::object(line));
  gateway_.run(lobby_, {.on_poll = [this] { mind_drain(); },
                        .on_signal = [this] { drain(); },
                        .on_ring =
                            [this] {
                              for (match::ToLobby& each : inbox_.take()) lobby_.handle(std::move(each));
                              mind_drain();
                            }});
  log_->info("stopped");
}

void Server::drain() {
  drain_deadline_ = drain_deadline_ ? now() : now() + options_.drain;
  lobby_.drain();
  log_->info("draining", {{"matches", lobby_.directory().matches().size()},
                          {"seconds", std::round(net::to_seconds(*drain_deadline_ - now()))}});
  mind_drain();
}

void Server::mind_drain() {
  if (!drain_deadline_) return;
  for (const auto& [id, listing] : lobby_.directory().matches()) {
    if (listing.sessions.empty() || now() >= *drain_deadline_)
      lobby_.end_match(id, {net::Reason::shutting_down, "the server is shutting down"});
  }
  if (lobby_.directory().matches().empty()) gateway_.stop();
}

}  // namespace tilewire::host
