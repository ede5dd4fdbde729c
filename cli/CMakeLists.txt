find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ceptor ${sources})
target_link_libraries(ceptor PRIVATE ceptor_library ceptor_support CLI11::CLI11)
target_compile_definitions(ceptor PRIVATE CEPTOR_VERSION="${PROJECT_VERSION}")
# CLI11 compiles slowly with more optimisation.
target_compile_options(ceptor PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(ceptor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ceptor_warnings(ceptor)
