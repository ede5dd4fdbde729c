# libFuzzer's programs with CEPTOR_FUZZ. Other builds only compile them, so that they keep up with the code.
add_custom_target(fuzz)

function(ceptor_fuzzer name layer)
  if(CEPTOR_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${layer})
  ceptor_warnings(fuzz_${name})
  add_dependencies(fuzz fuzz_${name})
endfunction()

ceptor_fuzzer(theory ceptor_theory)
ceptor_fuzzer(ts ceptor_dataset)
ceptor_fuzzer(table ceptor_dataset)
ceptor_fuzzer(textgrid ceptor_dataset)
ceptor_fuzzer(npy ceptor_dataset)
ceptor_fuzzer(proof ceptor_checker)
ceptor_fuzzer(model ceptor_engine)
target_compile_definitions(fuzz_model PRIVATE CEPTOR_PROGRAM="${PROJECT_BINARY_DIR}/ceptor"
                                              CEPTOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
