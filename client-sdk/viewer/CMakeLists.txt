# RenderGeometry came with SDL 2.0.18.
pkg_check_modules(viewer_libraries QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.18 SDL2_image imgui)
if(NOT viewer_libraries_FOUND)
  message(WARNING "tilewire-view is left out: it needs SDL2, SDL2_image and Dear ImGui. "
                  "Install them, or set TILEWIRE_VIEWER=OFF.")
  return()
endif()

tilewire_library(tilewire_viewer
  camera.cpp
  chat_log.cpp
  controls.cpp
  drawing/canvas.cpp
  drawing/figures.cpp
  drawing/textures.cpp
  hud.cpp
  link_graphs.cpp
  live_source.cpp
  prompts.cpp
  replay_source.cpp
  scene.cpp
  viewer.cpp)
target_link_libraries(tilewire_viewer PUBLIC tilewire::client PkgConfig::viewer_libraries PRIVATE fmt::fmt)

add_executable(tilewire-view main.cpp)
tilewire_target(tilewire-view)
target_link_libraries(tilewire-view PRIVATE tilewire_viewer tilewire_join_flags)
