# Sanitizers, and the coverage that guides libFuzzer, for everything that links ceptor_options.
set(sanitizers ${CEPTOR_SANITIZE})
if(CEPTOR_FUZZ)
  set(sanitizers address,undefined,fuzzer-no-link)
endif()
if(sanitizers)
  target_compile_options(ceptor_options INTERFACE -fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_definitions(ceptor_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(ceptor_options INTERFACE -fsanitize=${sanitizers})
  # Unoptimised Eigen is too slow under a sanitizer, and full debugging information too large.
  set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1")
endif()
