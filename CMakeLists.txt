cmake_minimum_required(VERSION 3.22)
project(ceptor VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Checks ontologies against data and proves laws on conceptors")

option(CEPTOR_NATIVE "Use every instruction of the building machine's processor" ON)
option(CEPTOR_TESTS "Offer the tests and benchmarks as targets" ${PROJECT_IS_TOP_LEVEL})
option(CEPTOR_WERROR "Treat warnings as errors" OFF)
option(CEPTOR_FUZZ "Build the fuzz targets with libFuzzer, AddressSanitizer and UBSan; needs clang" OFF)
set(CEPTOR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
include(cmake/sanitizers.cmake)

# Each layer uses only those above it.
ceptor_layer(support PUBLIC fmt::fmt Boost::headers PkgConfig::GMP nlohmann_json::nlohmann_json)
ceptor_layer(dataset PUBLIC ceptor_support PRIVATE Eigen3::Eigen TBB::tbb ceptor::libcsv PkgConfig::SNDFILE)
ceptor_layer(neural PUBLIC ceptor_dataset Eigen3::Eigen PRIVATE TBB::tbb)
ceptor_layer(logic/algebra PUBLIC ceptor_options)
ceptor_layer(logic/syntax PUBLIC ceptor_support ceptor_algebra)
ceptor_layer(logic/owl PUBLIC ceptor_syntax PRIVATE PkgConfig::RAPTOR)
ceptor_layer(logic/eval PUBLIC ceptor_syntax ceptor_neural PRIVATE TBB::tbb)
ceptor_layer(logic/model PUBLIC ceptor_eval PRIVATE TBB::tbb)
ceptor_layer(prover PUBLIC ceptor_owl PRIVATE PkgConfig::Z3 TBB::tbb)
ceptor_layer(engine PUBLIC ceptor_model ceptor_prover PRIVATE TBB::tbb)

add_library(ceptor_library INTERFACE)
target_link_libraries(ceptor_library INTERFACE ceptor_engine)
add_library(ceptor::ceptor ALIAS ceptor_library)

add_subdirectory(cli)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(CEPTOR_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(fuzz EXCLUDE_FROM_ALL)
  add_subdirectory(examples/api EXCLUDE_FROM_ALL)
endif()
