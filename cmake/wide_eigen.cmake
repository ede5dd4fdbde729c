# Eigen chooses its instructions when it is compiled. So an optimised, portable build has neural/dense_routines.hpp
# compiled for AVX2 and for AVX-512 as well, and neural/linear_algebra.cpp picks one at run time.
if(CEPTOR_NATIVE OR sanitizers OR NOT CMAKE_BUILD_TYPE MATCHES "^Rel" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()

set(avx2_flags -mavx2 -mfma)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512bw -mavx512dq)
foreach(kind avx2 avx512)
  set(target ceptor_eigen_${kind})
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT [[
#include "neural/dense_routines.hpp"
const ceptor::neural::DenseRoutines& ceptor::neural::${kind}_routines() { return compiled_routines; }
]])
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE Eigen=${target})
  target_compile_options(${target} PRIVATE -O3 ${${kind}_flags})
  target_link_libraries(${target} PRIVATE Eigen3::Eigen)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
  target_sources(ceptor_neural PRIVATE $<TARGET_OBJECTS:${target}>)
  add_custom_command(TARGET ceptor_neural POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJECT=$<TARGET_OBJECTS:${target}> -DNAME=${target}
                             -P ${CMAKE_CURRENT_LIST_DIR}/refuse-shared-functions.cmake)
endforeach()
target_compile_definitions(ceptor_neural PRIVATE CEPTOR_HAS_WIDE_EIGEN)
