tilewire_library(tilewire_bots flags_brain.cpp play.cpp swarm.cpp tanks_brain.cpp wander.cpp)
target_link_libraries(tilewire_bots PUBLIC tilewire::client PRIVATE tilewire_tactics)

add_executable(tilewire-bot main.cpp)
tilewire_target(tilewire-bot)
target_link_libraries(tilewire-bot PRIVATE tilewire_bots tilewire_join_flags tilewire_token fmt::fmt)
