#include "host/server.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <system_error>

#include "host/admin/admin.hpp"
#include "host/io/clock.hpp"
#include "host/io/interfaces.hpp"
#include "host/telemetry/metrics.hpp"
#include "host/telemetry/reports.hpp"
#include "host/web/links.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::host {
namespace {

/// When the system picks a free TCP port, the same UDP port may be in use. The server then tries again.
constexpr int max_port_tries = 16;
/// If a worker is stuck at the end of a drain, the other workers get this long to end their matches.
constexpr std::chrono::seconds stuck_exit_delay{1};
/// After its last match, a drain waits this long for a database that is away.
constexpr std::chrono::seconds store_drain_time{60};

}  // namespace

Server::Server(GameSource source, ServerOptions options, const Log& log)
    : game_(std::move(source.game)),
      options_(std::move(options)),
      log_(&log),
      gateway_({options_.certificate_file, options_.key_file, options_.limits, options_.web, web_documents(),
                log_}),
      store_(std::make_unique<store::Store>(store::Store::Setup{
          options_.store, [this] { gateway_.wake(); },
          [this](auto notice, const std::string& detail) { log_store_notice(notice, detail); }})),
      lobby_({[this] { return game(); },
              options_.limits,
              {options_.token_secret, options_.audience, seconds_since_1970,
               [this](const std::string& audience) { warn_of_unchecked_audience(audience); }},
              options_.threads,
              observer(),
              [this](match::StreamId stream, v1::DataChannelOffer& offer) { fill_offer(stream, offer); },
              store_.get()},
             *this),
      api_({[this] { return game(); }, &lobby_, store_.get(), options_.claim, [this] { return info(); },
            [this] { drain(); }, [this](auto done) { reload(std::move(done)); }}) {
  if (!options_.record_folder.empty())
    recordings_ = std::make_unique<RecordingWriter>(options_.record_folder, log);
  sim::Physics::prepare_for_threads();
  start_workers(open_port());
  candidates_.emplace(address_, options_.public_addresses);
  admin_ =
      std::make_unique<Admin>(gateway_.io(), Admin::Setup{.address = options_.admin,
                                                          .token = options_.admin_token,
                                                          .api = &api_,
                                                          .healthy = [this] { return healthy(); },
                                                          .draining = [this] { return lobby_.draining(); },
                                                          .metrics = [this] { return metrics(); }});
  reloader_.emplace(Reloader::Setup{
      std::move(source.load), options_.develops ? std::optional(std::move(source.files)) : std::nullopt,
      [this](Reloader::Outcome outcome) { gateway_.post([this, outcome] { finish_reload(outcome); }); }});
  if (!options_.agones) return;
  agones_.emplace(Agones::Setup{*options_.agones, gateway_.fingerprint(),
                                static_cast<std::int64_t>(options_.limits.matches), options_.claim, log_,
                                [this] { gateway_.post([this] { drain(); }); }});
}

// The responders hold connections of the admin port, so they go before it.
Server::~Server() {
  awaiting_reload_.clear();
  store_.reset();
}

lobby::HostedGamePtr Server::game() const {
  const std::scoped_lock lock(game_mutex_);
  return game_;
}

bool Server::healthy() const { return std::ranges::none_of(workers_, &Worker::stuck); }

std::string Server::metrics() const {
  MetricSources sources{.lobby = &lobby_,
                        .gateway = gateway_.counts(),
                        .packets_not_queued = dropped_packets_,
                        .log_lines_dropped = log_->dropped_log_lines(),
                        .results_dropped = log_->dropped_results(),
                        .recordings_failed = recordings_ ? recordings_->failures() : 0,
                        .admin_evictions = admin_->evictions(),
                        .store = store_->counts()};
  for (const auto& worker : workers_) sources.workers.push_back(&worker->counters());
  return render_metrics(sources);
}

Json Server::info() const {
  return {{"game", game()->game().name},
          {"address", address_.text()},
          {"port", address_.port},
          {"admin_port", admin_->port()},
          {"fingerprint", gateway_.fingerprint()},
          {"version", TILEWIRE_VERSION}};
}

UdpSocket::Group Server::open_port() {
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

void Server::start_workers(UdpSocket::Group sockets) {
  webrtc_.socket = std::move(sockets.shared);
  for (std::unique_ptr<UdpSocket>& socket : sockets.of_workers) {
    workers_.push_back(std::make_unique<Worker>(
        workers_.size(),
        match::Shard::Setup{.limits = options_.limits,
                            .seed = options_.seed,
                            .records = recordings_ != nullptr,
                            .pauses_on_error = options_.develops,
                            .bot_fill = options_.bot_fill},
        std::move(socket), webrtc_, [this](match::ToLobby message) { return to_lobby(std::move(message)); },
        recordings_.get()));
  }
}

void Server::fill_offer(match::StreamId stream, v1::DataChannelOffer& offer) const {
  offer.set_fingerprint(webrtc_.dtls.fingerprint());
  offer.set_port(address_.port);
  for (const std::string& address : candidates_->for_client(gateway_.local_address(stream)))
    offer.add_addresses(address);
}

lobby::LobbyObserver Server::observer() {
  using Listing = lobby::Directory::Listing;
  using Session = lobby::Directory::Session;
  return {.joined =
              [this](const Listing& match, const Session& session) {
                log_->info("player joined",
                           {{"match", match.name},
                            {"player", player_json(session.player, session.account, match.game->def())}});
              },
          .left =
              [this](const Listing& match, const Session& session, const net::Goodbye& goodbye) {
                log_->info(session.spectator ? "spectator left" : "player left",
                           {{"match", match.name},
                            {"name", session.player.name},
                            {"reason", net::name_of(goodbye.reason)}});
              },
          .refused =
              [this](const std::string& address, const net::Goodbye& goodbye) {
                log_->info("join refused", {{"address", address.empty() ? "loopback" : address},
                                            {"reason", net::name_of(goodbye.reason)},
                                            {"detail", goodbye.text}});
              },
          .round_ended =
              [this](const match::RoundResult& result) {
                const Json line = result_json(result);
                log_->result(line);
                store_->add_result(result.match, json_text(line));
              },
          .match_ended =
              [this](const std::string& match, const std::string& failure) {
                if (failure.empty()) log_->info("match ended", {{"match", match}});
                if (!failure.empty()) log_->game_error("match failed", {{"match", match}}, failure);
              },
          .match_paused =
              [this](const std::string& match, const std::string& failure) {
                log_->game_error(
                    "match paused until the next save, which starts it afresh if nothing has changed",
                    {{"match", match}}, failure);
              },
          .printed =
              [this](const std::string& match, const std::string& line) {
                log_->info("print", {{"match", match}, {"text", line}});
              }};
}

void Server::warn_of_unchecked_audience(const std::string& audience) {
  if (std::exchange(warned_of_audience_, true)) return;
  log_->write(
      Log::Level::warning, "token audience not checked",
      {{"audience", audience},
       {"detail",
        "tokens for every audience are accepted. Set --audience to refuse those for other services"}});
}

void Server::post(std::size_t worker, match::ToShard message) {
  if (!workers_.at(worker)->deliver(std::move(message))) ++dropped_packets_;
}

bool Server::to_lobby(match::ToLobby message) {
  using Outcome = Mailbox<match::ToLobby>::Outcome;
  const auto* frame = std::get_if<match::SendFrame>(&message);
  const bool droppable = frame != nullptr ? frame->queueing != net::Queueing::keep
                                          : std::holds_alternative<match::Printed>(message);
  const Outcome outcome = inbox_.push(std::move(message), droppable);
  if (outcome == Outcome::first) gateway_.wake();
  return outcome != Outcome::dropped;
}

web::Documents Server::web_documents() const {
  const bool needs_token = !options_.token_secret.empty();
  return {{"/game", [this, needs_token] { return json_text(public_game_json(game()->game(), needs_token)); }},
          {"/matches",
           [this, needs_token] { return json_text(public_matches_json(lobby_.directory(), needs_token)); }}};
}

void Server::announce_listening() const {
  log_->info("listening", info());
  Json line{{"event", "listening"}};
  line.update(info());
  if (options_.web.enabled) {
    web::LinkSources sources{.listening = address_,
                             .machine_hosts = machine_hosts(address_.host == "::"),
                             .https = !options_.certificate_file.empty()};
    // Behind a proxy, a public address has only the UDP port. The page is at the proxy's own address.
    if (options_.web.trusted_proxies.empty()) sources.public_addresses = options_.public_addresses;
    const std::vector<web::Link> links = web::links_to(sources);
    web::announce(links, *log_);
    line["url"] = web::best_link(links).url;
  }
  log_->result(line);
}

void Server::run() {
  log_warnings(game_->game());
  if (!options_.store.in_memory()) log_->info("store opened", {{"store", options_.store.name()}});
  announce_listening();
  gateway_.run(lobby_, {.on_poll = [this] { on_poll(); },
                        .on_signal = [this] { std::exchange(signalled_, true) ? end_drain_now() : drain(); },
                        .on_reload_signal = [this] { reload({}); },
                        .on_wake =
                            [this] {
                              for (match::ToLobby& each : inbox_.take()) lobby_.handle(std::move(each));
                              store_->run_callbacks();
                              advance_drain();
                            },
                        .on_streams_closed = [this] { admin_->stop([this] { gateway_.quit(); }); }});
  if (const std::uint64_t lost = close_store(); lost > 0)
    throw std::runtime_error(fmt::format("stopped with {} writes that the store has not taken", lost));
  log_->info("stopped");
}

void Server::log_store_notice(store::Store::Notice notice, const std::string& detail) const {
  using Notice = store::Store::Notice;
  const Json fields{{"store", options_.store.name()}, {"detail", detail}};
  if (notice == Notice::away) log_->write(Log::Level::warning, "store is away", fields);
  if (notice == Notice::back) log_->info("store is back", {{"store", options_.store.name()}});
  if (notice == Notice::write_dropped) log_->write(Log::Level::error, "store write dropped", fields);
}

bool Server::awaits_store() {
  if (!store_deadline_) store_deadline_ = now() + store_drain_time;
  return store_->counts().queued > 0 && now() < *store_deadline_;
}

std::uint64_t Server::close_store() {
  store_->close();
  return store_->counts().queued;
}

void Server::on_poll() {
  advance_drain();
  if (!agones_ || !healthy()) return;
  const lobby::Directory& directory = lobby_.directory();
  agones_->report(
      {std::ssize(directory.matches()), static_cast<std::int64_t>(directory.created()), lobby_.draining()});
}

void Server::reload(std::function<void(const std::string&)> done) {
  const std::uint64_t request = reloader_->request();
  if (done) awaiting_reload_.emplace(request, std::move(done));
}

void Server::finish_reload(Reloader::Outcome outcome) {
  try {
    if (outcome.game && !options_.certificate_file.empty())
      gateway_.use_certificate(options_.certificate_file, options_.key_file);
  } catch (const Error& failure) {
    outcome = {.error = failure.what(), .request = outcome.request};
  }
  if (outcome.game) {
    use_game(outcome.game);
  } else {
    log_->game_error("reload failed, so the last good version goes on", Json::object(), outcome.error);
  }
  for (std::size_t worker = 0; options_.develops && worker < workers_.size(); ++worker)
    post(worker, match::ShowError{outcome.error});
  while (!awaiting_reload_.empty() && awaiting_reload_.begin()->first <= outcome.request)
    awaiting_reload_.extract(awaiting_reload_.begin()).mapped()(outcome.error);
}

void Server::use_game(const lobby::HostedGamePtr& next) {
  lobby::HostedGamePtr earlier;
  {
    const std::scoped_lock lock(game_mutex_);
    earlier = std::exchange(game_, next);
  }
  log_->info("reloaded", {{"game", next->game().name}, {"fingerprint", gateway_.fingerprint()}});
  log_warnings(next->game(), options_.develops ? &earlier->game() : nullptr);
  if (!options_.develops) return;
  for (const auto& [id, listing] : lobby_.directory().matches()) lobby_.change_game(id, next);
}

void Server::log_warnings(const content::Game& game, const content::Game* earlier) const {
  // An edit above a warning's line changes its place, and does not make it new.
  const auto without_place = [](std::string_view warning) {
    return warning.substr(warning.find(": ") == std::string_view::npos ? 0 : warning.find(": "));
  };
  std::map<std::string_view, int> known;
  if (earlier != nullptr) {
    for (const std::string& warning : earlier->warnings) ++known[without_place(warning)];
  }
  for (const std::string& warning : game.warnings) {
    if (--known[without_place(warning)] < 0)
      log_->write(Log::Level::warning, "game file", {{"detail", warning}});
  }
  if (game.images_left_out.empty() ||
      (earlier != nullptr && earlier->images_left_out == game.images_left_out))
    return;
  log_->write(Log::Level::warning, "images of the map will not reach clients",
              {{"count", game.images_left_out.size()}, {"first", game.images_left_out.front()}});
}

void Server::drain() {
  if (lobby_.draining()) return;
  drain_deadline_ = now() + options_.drain;
  lobby_.drain();
  log_->info("draining", {{"matches", lobby_.directory().matches().size()},
                          {"seconds", net::to_seconds(options_.drain)}});
  advance_drain();
}

void Server::end_drain_now() {
  drain_deadline_ = now();
  store_deadline_ = now();
  log_->info("drain cut short");
  advance_drain();
}

void Server::advance_drain() {
  if (!lobby_.draining()) return;
  const bool overdue = now() >= drain_deadline_;
  for (const auto& [id, listing] : lobby_.directory().matches()) {
    if (listing.sessions.empty() || overdue)
      lobby_.end_match(id, {net::Reason::shutting_down, "the server is shutting down"});
  }
  if (lobby_.directory().matches().empty() && !awaits_store()) gateway_.stop_accepting();
  if (!overdue || healthy() || now() < drain_deadline_ + stuck_exit_delay) return;
  // A stuck worker's thread cannot be joined or stopped, so the process exits without running destructors.
  log_->write(Log::Level::error, "stopped with a worker stuck", {{"store_writes_lost", close_store()}});
  log_->flush();
  std::_Exit(EXIT_FAILURE);
}

}  // namespace tilewire::host
