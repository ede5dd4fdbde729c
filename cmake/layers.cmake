# What all code that includes the layers' own headers must share: Eigen's alignment depends on -march.
add_library(ceptor_options INTERFACE)
target_compile_features(ceptor_options INTERFACE cxx_std_20)
target_include_directories(ceptor_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Under a name of its own, this Eigen is never merged with one that a user compiled for another alignment.
target_compile_definitions(ceptor_options INTERFACE Eigen=ceptor_eigen)
if(CEPTOR_NATIVE)
  target_compile_options(ceptor_options INTERFACE -march=native)
endif()

function(ceptor_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${CEPTOR_WERROR}>:-Werror>)
  # GCC 12 raises these falsely, inside Eigen's AVX-512 code, std::string and std::vector.
  target_compile_options(${target} PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized -Wno-restrict -Wno-array-bounds -Wno-stringop-overflow>)
  # Under a sanitizer no loop is vectorised.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
endfunction()

# This folder's sources as the static library ceptor_NAME. The other arguments say what it links to.
function(ceptor_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
  add_library(ceptor_${name} STATIC ${sources})
  target_link_libraries(ceptor_${name} PUBLIC ceptor_options ${ARGN})
  set_target_properties(ceptor_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Lets the compiler vectorise marked sums and loops with conditions.
  target_compile_options(ceptor_${name} PRIVATE -fopenmp-simd -fno-trapping-math)
  # Position-independent code would otherwise keep GCC from inlining one function into another.
  target_compile_options(ceptor_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  ceptor_warnings(ceptor_${name})
  set_property(GLOBAL APPEND PROPERTY CEPTOR_LAYERS ${folder})
endfunction()
