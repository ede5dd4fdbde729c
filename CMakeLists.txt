cmake_minimum_required(VERSION 3.22)
project(ceptor VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Checks ontologies against data and proves laws on conceptors")

option(CEPTOR_NATIVE "Use every instruction of the building machine's processor" ON)
option(CEPTOR_TESTS "Offer the tests and benchmarks as targets" ${PROJECT_IS_TOP_LEVEL})
option(CEPTOR_PYTHON "Build the Python package; needs nanobind" OFF)
option(CEPTOR_WERROR "Treat warnings as errors" OFF)
option(CEPTOR_FUZZ "Build the fuzz targets with libFuzzer, AddressSanitizer and UBSan; needs clang" OFF)
set(CEPTOR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
if(CEPTOR_PYTHON)
  # A conda environment on the PATH would lend some headers that do not fit the system's libraries.
  set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
endif()
include(cmake/dependencies.cmake)
# Header-only, and so no concern of the installed package.
pkg_check_modules(XXHASH REQUIRED libxxhash)
include(cmake/boundaries.cmake)
include(cmake/layers.cmake)
include(cmake/sanitizers.cmake)

# Each layer uses only those above it.
add_subdirectory(support)
add_subdirectory(logic/algebra)
add_subdirectory(dataset)
add_subdirectory(statistics)
add_subdirectory(neural)
add_subdirectory(logic/syntax)
add_subdirectory(logic/theory)
add_subdirectory(logic/owl)
add_subdirectory(logic/eval)
add_subdirectory(model)
add_subdirectory(prover)
add_subdirectory(reasoner)
add_subdirectory(engine)
add_subdirectory(report)
ceptor_check_includes()

# What users link. They get the public headers and C++20, and none of the layers' flags or include paths.
add_library(ceptor_library INTERFACE)
target_compile_features(ceptor_library INTERFACE cxx_std_20)
target_include_directories(ceptor_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(ceptor_library INTERFACE $<LINK_ONLY:ceptor_report> $<LINK_ONLY:ceptor_engine>)
add_library(ceptor::ceptor ALIAS ceptor_library)

add_subdirectory(cli)
if(CEPTOR_PYTHON)
  unset(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/install.cmake)
endif()

if(CEPTOR_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(fuzz EXCLUDE_FROM_ALL)
  add_subdirectory(examples/api EXCLUDE_FROM_ALL)
endif()
