set(generated)
foreach(name world event packet session recording)
  list(APPEND schemas ${CMAKE_CURRENT_SOURCE_DIR}/tilewire/v1/${name}.proto)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/tilewire/v1/${name}.pb.cc
                        ${CMAKE_CURRENT_BINARY_DIR}/tilewire/v1/${name}.pb.h)
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating the protocol's messages")
add_custom_target(tilewire_generated DEPENDS ${generated})

add_library(tilewire_proto STATIC ${generated})
add_dependencies(tilewire_proto tilewire_generated)
target_include_directories(tilewire_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(tilewire_proto PUBLIC protobuf::libprotobuf-lite)
