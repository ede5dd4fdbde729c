# A project of its own. With ceptor installed: cmake -S examples/api -B build-api && cmake --build build-api
cmake_minimum_required(VERSION 3.22)
project(ceptor_examples LANGUAGES CXX)

if(NOT TARGET ceptor::ceptor)
  find_package(ceptor 0.1 REQUIRED)
endif()

add_custom_target(api_examples)
foreach(name check_ontology prove_law gate_scores check_arrays)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ceptor::ceptor)
  add_dependencies(api_examples ${name})
endforeach()
