#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "host/io/clock.hpp"
#include "host/server.hpp"
#include "modes.hpp"
#include "net/crypto/crypto.hpp"
#include "process_setup.hpp"
#include "program.hpp"
#include "secret.hpp"
#include "tilewire/server.hpp"
#include "token.hpp"

namespace tilewire {
namespace {

using program::between;

constexpr const char* game_help = "A game file, its folder, or the name of a shipped game";

/// Each flag of `serve` is also an environment variable: --max-matches is TILEWIRE_MAX_MATCHES.
std::string variable_for(std::string_view flag) {
  std::string name = "TILEWIRE";
  for (const char letter : flag.substr(1))
    name += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return name;
}

std::uint16_t sidecar_port() {
  const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
  if (port == nullptr || *port == '\0') return host::default_sidecar_port;
  if (const std::string why = between(1, UINT16_MAX)(port); !why.empty())
    throw Error("AGONES_SDK_HTTP_PORT " + why);
  return static_cast<std::uint16_t>(std::atoi(port));
}

void log_secret_warnings(const host::Log& log, const std::string& file, const std::string& secret) {
  if (secret.empty()) return;
  for (const std::string& warning : token::secret_warnings(secret))
    log.write(host::Log::Level::warning, "secret file", {{"file", file}, {"detail", warning}});
}

/// `serve`, and `dev`, which has the same flags.
class Serve {
 public:
  Serve(CLI::App& app, bool develops)
      : command_(develops ? app.add_subcommand("dev", "Run a game, and reload it whenever a file is saved")
                          : app.add_subcommand("serve", "Run matches for clients")) {
    // With a callback, CLI11 reads and checks the command's environment variables only if it is chosen.
    command_->parse_complete_callback([] {});
    options_.develops = develops;
    if (develops) {
      game_ = ".";
      options_.drain = {};
    }
    command_->add_option("game", game_, game_help)
        ->envname("TILEWIRE_GAME")
        ->required(!develops)
        ->capture_default_str();
    option("--listen", listen_, "HOST:PORT for TCP and UDP. With no host, all addresses");
    list("--public-address", options_.public_addresses,
         "HOST[:PORT] where browsers reach the UDP port, if a NAT or a proxy hides it. It can be repeated");
    option("--admin", admin_, "HOST:PORT for health checks, metrics and the API");
    option("--admin-token-file", admin_token_file_, "The bearer token that the API asks for");
    option("--threads", options_.threads, "Workers that tick matches")->check(between(1, 255));
    option("--max-matches", options_.limits.matches, "Matches at one time")->check(between(1, 1e5));
    CLI::Option* secret =
        option("--token-secret-file", secret_file_, "Let in only those with a token signed with this secret");
    option("--audience", options_.audience, "The `aud` that tokens must have")->needs(secret);
    CLI::Option* certificate = option("--cert", options_.certificate_file,
                                      "A PEM certificate chain. By default the server makes its own");
    certificate->needs(option("--key", options_.key_file, "Its PEM key")->needs(certificate));
    option("--record", options_.record_folder, "A folder to record every match in");
    option("--store", store_,
           "A SQLite file or a postgres:// URL for results, saved data and leaderboards. By default memory");
    seconds("--drain-seconds", options_.drain, "How long running matches get after SIGTERM", 0);
    seconds("--claim-seconds", options_.claim,
            "How long a match from the API, or an allocation, waits for players");
    command_->add_flag("--agones", agones_, "Live in an Agones fleet")->envname(variable_for("--agones"));
    option("--log-format", log_format_, "text or json")
        ->check(CLI::IsMember({"text", "json"}).description(""));
    option("--bots", options_.bot_fill,
           "Fill each match to so many players with bots, in place of `bots.fill`")
        ->check(between(0, content::most_players));
    option("--seed", seed_, "For the matches' randomness. By default a random one");
    add_limits();
    add_web_options();
  }

  bool chosen() const { return command_->parsed(); }

  void run(const cli::Registry& registry) {
    host::Server::GameSource source = load_first(registry);
    options_.store = store::Location(store_);
    options_.listen = net::HostPort::parse(listen_);
    options_.admin = net::HostPort::parse(admin_, host::default_admin_port);
    options_.seed = seed_ ? *seed_ : net::random_integer<std::uint64_t>();
    if (command_->count("--token-secret-file") > 0) options_.token_secret = token::read_secret(secret_file_);
    if (command_->count("--admin-token-file") > 0)
      options_.admin_token = token::read_secret(admin_token_file_);
    options_.web.enabled = !no_web_;
    if (no_web_ && !options_.web.folder.empty())
      throw Error("--no-web excludes --web, so give only one of them");
    if (agones_) options_.agones = sidecar_port();
    program::prepare_for_sockets();
    const host::Log log(log_format_ == "json");
    const std::size_t threads_asked =
        std::exchange(options_.threads, std::min(options_.threads, match::max_workers));
    host::Server server(std::move(source), options_, log);
    if (threads_asked > options_.threads) {
      log.write(host::Log::Level::warning, "too many threads",
                {{"detail", fmt::format("--threads is {}, but the server runs at most {} workers",
                                        threads_asked, options_.threads)}});
    }
    log_secret_warnings(log, secret_file_, options_.token_secret);
    log_secret_warnings(log, admin_token_file_, options_.admin_token);
    server.run();
  }

 private:
  host::Server::GameSource load_first(const cli::Registry& registry) const {
    const auto load = [file = cli::find_game(game_).string(), &registry] {
      const cli::LoadedGame loaded = cli::load(file, registry);
      return std::make_shared<const lobby::HostedGame>(loaded.game, loaded.mode);
    };
    const content::FileLog log;
    lobby::HostedGamePtr game = load();
    return {std::move(game), log.files(), load};
  }

  template <class T>
  CLI::Option* option(const std::string& flag, T& value, const std::string& help) {
    return command_->add_option(flag, value, help)->envname(variable_for(flag))->capture_default_str();
  }

  /// A flag that can be repeated, or given several values with commas between them.
  CLI::Option* list(const std::string& flag, std::vector<std::string>& values, const std::string& help) {
    return option(flag, values, help)->allow_extra_args(false)->delimiter(',')->default_str("");
  }

  template <class T>
  void limit(const std::string& flag, T& value, const std::string& help, double least = 1,
             double most = 1e6) {
    option(flag, value, help)->check(between(least, most))->group("Limits");
  }

  CLI::Option* seconds(const std::string& flag, net::Time& value, const std::string& help,
                       double least = 0.1) {
    return command_
        ->add_option_function<double>(
            flag, [&value](double given) { value = net::from_seconds(given); }, help)
        ->envname(variable_for(flag))
        ->default_str(fmt::format("{}", net::to_seconds(value)))
        ->check(between(least, 86400));
  }

  void add_limits() {
    match::Limits& limits = options_.limits;
    limit("--max-connections", limits.connections, "TCP connections in all");
    limit("--max-connections-per-address", limits.connections_per_address,
          "From one address, apart from loopback");
    limit("--max-unfinished-joins", limits.unfinished_joins, "Connections that have no seat yet");
    limit("--max-matches-per-client", limits.matches_per_client,
          "Named matches that one account or address has started");
    limit("--max-spectators", limits.spectators, "In one match", 0);
    limit("--max-name-bytes", limits.name_bytes, "Of a player's name", 1, 256);
    limit("--max-message-bytes", limits.message_bytes, "Of a client's message", 1, Message::max_bytes);
    limit("--max-packet-rate", limits.packets_per_second, "A second, from one client");
    limit("--max-message-rate", limits.messages_per_second, "A second, from one client");
    limit("--max-send-rate", limits.send_rate,
          "Bytes a second to one client, when snapshots need several packets");
    limit("--max-backlog", limits.backlog, "Events that a client has not acknowledged");
    seconds("--hello-seconds", limits.hello_time, "To finish the TLS handshake and say hello")
        ->group("Limits");
    seconds("--join-seconds", limits.join_time, "To load the world after that")->group("Limits");
    seconds("--grace-seconds", limits.grace, "How long a silent client keeps its seat")->group("Limits");
  }

  void add_web_options() {
    host::web::Options& web = options_.web;
    option("--web", web.folder,
           "A folder with the game's own web page, to serve in place of the built-in one")
        ->group("Web");
    command_->add_flag("--no-web", no_web_, "Serve no HTTP and no WebSockets on the game's port")
        ->envname(variable_for("--no-web"))
        ->group("Web");
    list("--trusted-proxy", web.trusted_proxies,
         "An address or a CIDR range whose X-Forwarded-For is believed. Repeat it, or use commas")
        ->group("Web");
    limit("--max-http-connections", web.connections, "Connections that download files, in all");
    limit("--max-http-connections-per-address", web.connections_per_address,
          "From one address, apart from loopback");
    seconds("--http-seconds", web.timeout, "How long an HTTP connection may make no progress")
        ->group("Limits");
  }

  CLI::App* command_;
  std::string game_;
  std::string listen_ = ":7777";
  std::string admin_ = host::ServerOptions().admin.text();
  std::string store_;
  std::string secret_file_;
  std::string admin_token_file_;
  bool agones_ = false;
  bool no_web_ = false;
  std::string log_format_ = "text";
  std::optional<std::uint64_t> seed_;
  host::ServerOptions options_;
};

class SignToken {
 public:
  explicit SignToken(CLI::App& app) : command_(app.add_subcommand("token", "Sign a join token")) {
    command_->add_option("--token-secret-file", secret_file_, "The server's secret")
        ->envname("TILEWIRE_TOKEN_SECRET_FILE")
        ->required();
    command_->add_option("--player", claims_.subject, "The player's account")->required();
    command_->add_option("--name", claims_.name, "The name that others see");
    command_->add_option("--match", claims_.match, "The only match that it is good for");
    command_->add_option("--team", claims_.team, "The player's team");
    command_->add_option("--audience", claims_.audience, "The server's --audience")
        ->envname("TILEWIRE_AUDIENCE");
    command_->add_option("--data", claims_.data, "Text for the mode");
    command_->add_flag("--spectate", claims_.spectate, "For a spectator who sees everything");
    command_->add_option("--ttl", lifetime_, "Seconds until it expires")
        ->check(between(-1e9, 1e9))
        ->capture_default_str();
  }

  bool chosen() const { return command_->parsed(); }

  void run() {
    claims_.expires = host::seconds_since_1970() + lifetime_;
    const std::string secret = token::read_secret(secret_file_);
    for (const std::string& warning : token::secret_warnings(secret))
      program::print_message(command_->get_parent()->get_name(),
                             fmt::format("warning: {}: {}", secret_file_, warning));
    fmt::print("{}\n", token::sign_token(claims_, secret));
  }

 private:
  CLI::App* command_;
  std::string secret_file_;
  token::Claims claims_;
  std::int64_t lifetime_ = 300;
};

}  // namespace

int server_main(int argc, const char* const* argv, const std::vector<ModeDef>& modes,
                const Extensions& extensions) {
  CLI::App app("An authoritative multiplayer server for 2D games",
               argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "tilewire-server");
  app.require_subcommand(1);

  std::string new_folder;
  std::string new_template = "top-down";
  CLI::App* new_command = app.add_subcommand("new", "Write a small game in Lua to start from");
  new_command->add_option("folder", new_folder, "A new or empty folder")->required();
  new_command->add_option("--template", new_template, "top-down, platformer or racing")
      ->capture_default_str();

  Serve dev(app, true);
  Serve serve(app, false);

  cli::TestOptions test;
  CLI::App* test_command = app.add_subcommand("test", "Run a game's *_test.lua files");
  test_command->add_option("game", test.game, game_help)->capture_default_str();
  test_command->add_option("--filter", test.filter, "Run only the tests whose file or name has this text");
  test_command->add_option("--seed", test.seed, "For the matches' randomness");

  cli::CheckOptions check;
  CLI::App* check_command = app.add_subcommand("check", "Read a game or a map, and say what it holds");
  check_command->add_option("game", check.target, "A game, or a Tiled map")->required();
  check_command->add_flag("--json", check.json, "Print one JSON object");
  check_command->add_flag("--all-pairs", check.all_pairs,
                          "Also list the pairs that only pass through each other");
  check_command->add_option("--svg", check.svg, "Draw what the server will collide with, into this file");

  std::string map_file;
  CLI::App* init_command = app.add_subcommand("init", "Print a first game file for a map");
  init_command->add_option("map", map_file, "A Tiled map")->required();

  cli::SimOptions sim;
  CLI::App* sim_command = app.add_subcommand("sim", "Run a game without a network, and print JSON Lines");
  sim_command->add_option("game", sim.game, game_help)->required();
  sim_command->add_option("--ticks", sim.ticks, "How many to step")->required()->check(between(0, 1e12));
  sim_command->add_option("--script", sim.script, "JSON Lines of joins, inputs and changes");
  sim_command->add_flag("--trace", sim.trace, "Print every body after each tick");
  sim_command->add_flag("--all-events", sim.all_events, "Print rays, removals, messages and scores too");
  sim_command->add_option("--seed", sim.seed, "For the match's randomness");

  SignToken sign(app);

  std::string admin = host::ServerOptions().admin.text();
  CLI::App* health_command =
      app.add_subcommand("health", "Exit with 0 if the server on this machine is healthy");
  health_command->add_option("--admin", admin, "Its admin port")
      ->envname(variable_for("--admin"))
      ->capture_default_str();

  return program::run(app, argc, argv, [&] {
    cli::Registry registry{modes, extensions};
    for (ModeDef& mode : modes::shipped()) registry.modes.push_back(std::move(mode));
    if (new_command->parsed()) cli::new_game(new_folder, new_template, app.get_name());
    if (dev.chosen()) dev.run(registry);
    if (serve.chosen()) serve.run(registry);
    if (test_command->parsed()) return cli::run_tests(test, registry) ? 0 : program::exit_failed;
    if (check_command->parsed()) cli::check(check, registry);
    if (init_command->parsed()) cli::init(map_file);
    if (sim_command->parsed()) cli::simulate(sim, registry);
    if (sign.chosen()) sign.run();
    if (health_command->parsed()) cli::health(admin);
    return 0;
  });
}

}  // namespace tilewire
