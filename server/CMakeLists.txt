tilewire_library(tilewire_content
  content/assets.cpp
  content/config/config_node.cpp
  content/config/json_reader.cpp
  content/config/toml_reader.cpp
  content/game.cpp
  content/game_file/filter_keys.cpp
  content/game_file/game_keys.cpp
  content/game_file/joint_keys.cpp
  content/game_file/kind_keys.cpp
  content/game_file/map_keys.cpp
  content/game_file/match_keys.cpp
  content/game_file/overrides.cpp
  content/game_file/placements.cpp
  content/game_file/presentation_keys.cpp
  content/game_file/shape_keys.cpp
  content/game_file/top_level_keys.cpp
  content/game_file/weapon_keys.cpp
  content/io/base64.cpp
  content/io/file_log.cpp
  content/io/files.cpp
  content/io/lua_files.cpp
  content/map_compiler.cpp
  content/masks.cpp
  content/object_shapes.cpp
  content/review/map_warnings.cpp
  content/review/mechanics_review.cpp
  content/review/presentation_warnings.cpp
  content/selectors.cpp
  content/shapes/polygon.cpp
  content/tiled/element.cpp
  content/tiled/json.cpp
  content/tiled/layer_data.cpp
  content/tiled/map.cpp
  content/tiled/parts.cpp
  content/tiled/project.cpp
  content/tiled/properties.cpp
  content/tiled/templates.cpp
  content/tiled/tileset.cpp
  content/tiled/xml.cpp)
target_link_libraries(tilewire_content PUBLIC tilewire_sim
  PRIVATE tilewire_net_openssl PkgConfig::tilewire_clipper ZLIB::ZLIB pugixml::pugixml tomlplusplus::tomlplusplus
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

tilewire_library(tilewire_store
  store/identity.cpp
  store/location.cpp
  store/postgres.cpp
  store/schema.cpp
  store/sqlite.cpp
  store/store.cpp
  store/tables.cpp
  store/write_queue.cpp)
target_link_libraries(tilewire_store PUBLIC tilewire_net_openssl
  PRIVATE PkgConfig::tilewire_postgres PkgConfig::tilewire_sqlite Threads::Threads)

tilewire_library(tilewire_match
  lobby/directory.cpp
  lobby/hosted_game.cpp
  lobby/join_request.cpp
  lobby/lobby.cpp
  lobby/lobby_documents.cpp
  lobby/world_frames.cpp
  match/api/arguments.cpp
  match/api/body_handle.cpp
  match/api/match_handle.cpp
  match/api/player_handle.cpp
  match/game/bodies.cpp
  match/game/lag_compensator.cpp
  match/game/match_players.cpp
  match/game/match_state.cpp
  match/game/match_values.cpp
  match/game/match_worlds.cpp
  match/game/navigation.cpp
  match/game/queries.cpp
  match/game/rounds.cpp
  match/game/spawn_finder.cpp
  match/game/timers.cpp
  match/game/weapon_traces.cpp
  match/players/bots.cpp
  match/players/questions.cpp
  match/players/roster.cpp
  match/replication/contact_feed.cpp
  match/replication/event_filter.cpp
  match/replication/exact_tier.cpp
  match/replication/known_bodies.cpp
  match/replication/snapshot_writer.cpp
  match/replication/visibility.cpp
  match/replication/world_snapshot.cpp
  match/session/backlog_policy.cpp
  match/session/input_buffer.cpp
  match/session/peer.cpp
  match/session/route.cpp
  match/session/send_rate.cpp
  match/session/shard_context.cpp
  match/shard/recorder.cpp
  match/shard/room.cpp
  match/shard/shard.cpp
  match/storage/document_json.cpp
  match/storage/documents.cpp
  match/storage/leaderboards.cpp
  match/storage/storage.cpp
  match/storage/store_service.cpp)
target_link_libraries(tilewire_match PUBLIC tilewire_content tilewire_nav tilewire_net_openssl tilewire_store
  PRIVATE tilewire_script tilewire_text tilewire_token $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Rules in Lua. They call the API of a match, and a match runs them, so the two libraries link each other.
tilewire_library(tilewire_script
  script/body_class.cpp
  script/game_table.cpp
  script/handles.cpp
  script/joints.cpp
  script/level_class.cpp
  script/libraries.cpp
  script/match_class.cpp
  script/player_class.cpp
  script/records.cpp
  script/runtime.cpp
  script/saved_table.cpp
  script/script_mode.cpp
  script/strings/pattern.cpp
  script/strings/string_library.cpp)
target_link_libraries(tilewire_script PUBLIC tilewire_match PkgConfig::tilewire_lua
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_library(tilewire_modes STATIC modes/flags.cpp modes/modes.cpp modes/tanks.cpp)
tilewire_target(tilewire_modes)
target_include_directories(tilewire_modes PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/modes> PRIVATE include)
target_link_libraries(tilewire_modes PUBLIC tilewire_tactics PRIVATE tilewire_headers INTERFACE $<LINK_ONLY:tilewire_match>)

tilewire_library(tilewire_host
  cli/check.cpp
  cli/guess/guess.cpp
  cli/guess/guess_names.cpp
  cli/health.cpp
  cli/init.cpp
  cli/load.cpp
  cli/new_game.cpp
  cli/review/lua_tokens.cpp
  cli/review/review.cpp
  cli/review/review_members.cpp
  cli/review/review_names.cpp
  cli/review_scripts.cpp
  cli/run_tests.cpp
  cli/script.cpp
  cli/server_main.cpp
  cli/simulate.cpp
  cli/svg.cpp
  cli/svg_legend.cpp
  cli/test_match.cpp
  host/admin/admin.cpp
  host/admin/api.cpp
  host/admin/store_routes.cpp
  host/agones/agones.cpp
  host/agones/sidecar.cpp
  host/gateway/client_address.cpp
  host/gateway/connection_pool.cpp
  host/gateway/frame_stream.cpp
  host/gateway/gateway.cpp
  host/gateway/head_reader.cpp
  host/gateway/sniffer.cpp
  host/gateway/web_connection.cpp
  host/gateway/websocket.cpp
  host/http/client.cpp
  host/http/connection.cpp
  host/http/listener.cpp
  host/http/message.cpp
  host/http/message_parser.cpp
  host/http/request_reader.cpp
  host/http/server.cpp
  host/io/certificate.cpp
  host/io/interfaces.cpp
  host/io/ip_address.cpp
  host/io/udp_socket.cpp
  host/recording_writer.cpp
  host/reloader.cpp
  host/server.cpp
  host/telemetry/json.cpp
  host/telemetry/line_writer.cpp
  host/telemetry/log.cpp
  host/telemetry/metrics.cpp
  host/telemetry/reports.cpp
  host/web/file.cpp
  host/web/folder.cpp
  host/web/gzip_cache.cpp
  host/web/links.cpp
  host/web/media_type.cpp
  host/web/qr_code.cpp
  host/web/response.cpp
  host/web/site.cpp
  host/web/static_files.cpp
  host/webrtc/association.cpp
  host/webrtc/candidates.cpp
  host/webrtc/crc32c.cpp
  host/webrtc/data_channels.cpp
  host/webrtc/dtls.cpp
  host/webrtc/dtls_records.cpp
  host/webrtc/reassembler.cpp
  host/webrtc/router.cpp
  host/webrtc/sctp.cpp
  host/webrtc/sctp_packet.cpp
  host/webrtc/stun.cpp
  host/worker.cpp)
target_link_libraries(tilewire_host PUBLIC tilewire_match
  PRIVATE tilewire_modes tilewire_script tilewire_text tilewire_token OpenSSL::SSL Threads::Threads spdlog::spdlog
          PkgConfig::tilewire_prometheus PkgConfig::tilewire_qrencode tilewire_http_parser tilewire_wslay ZLIB::ZLIB
          "$<BUILD_INTERFACE:tilewire_program;tilewire_asio;nlohmann_json::nlohmann_json>")
# A user's program that lives elsewhere looks here for the files that it serves to browsers.
target_compile_definitions(tilewire_host PRIVATE TILEWIRE_INSTALL_PREFIX="${CMAKE_INSTALL_PREFIX}")
# From version 22, Protocol Buffers logs through Abseil, and the server turns that log off.
target_link_libraries(tilewire_host PRIVATE $<TARGET_NAME_IF_EXISTS:absl::log_globals>)

# What a user links. It shows the public headers and nothing else.
add_library(tilewire_server INTERFACE)
add_library(tilewire::server ALIAS tilewire_server)
target_include_directories(tilewire_server INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tilewire_server INTERFACE tilewire_headers $<LINK_ONLY:tilewire_host>)
target_compile_definitions(tilewire_server INTERFACE $<INSTALL_INTERFACE:TILEWIRE_PACKAGE_PREFIX="$<INSTALL_PREFIX>">)

if(TILEWIRE_PROGRAMS)
  add_executable(tilewire-server cli/main.cpp)
  tilewire_target(tilewire-server)
  target_link_libraries(tilewire-server PRIVATE tilewire::server)
endif()
