tilewire_library(tilewire_bots flags_brain.cpp nav_graph.cpp platformer_model.cpp play.cpp swarm.cpp
  tank_nav_grid.cpp tanks_brain.cpp wander.cpp)
target_link_libraries(tilewire_bots PUBLIC tilewire::client)

add_executable(tilewire-bot main.cpp)
tilewire_target(tilewire-bot)
target_link_libraries(tilewire-bot PRIVATE tilewire_bots tilewire_join_flags tilewire_token fmt::fmt)
