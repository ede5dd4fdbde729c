# Each source file is a program: `cmake --build build --target bench` builds build/bench/NAME.
add_custom_target(bench)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE ceptor_engine TBB::tbb)
  target_compile_definitions(bench_${name} PRIVATE CEPTOR_PROGRAM="${PROJECT_BINARY_DIR}/ceptor"
                                                   CEPTOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  ceptor_warnings(bench_${name})
  add_dependencies(bench bench_${name})
endforeach()
