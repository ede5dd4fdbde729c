find_package(CLI11 REQUIRED)

# All but `main`, so that the Python package's command is the same program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(ceptor_cli STATIC ${sources})
target_link_libraries(ceptor_cli PUBLIC ceptor_library PRIVATE ceptor_support CLI11::CLI11)
target_include_directories(ceptor_cli INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(ceptor_cli PRIVATE CEPTOR_VERSION="${PROJECT_VERSION}")
# CLI11 compiles slowly with more optimisation.
target_compile_options(ceptor_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(ceptor_cli PROPERTIES POSITION_INDEPENDENT_CODE ON)
ceptor_warnings(ceptor_cli)

add_executable(ceptor main.cpp)
target_link_libraries(ceptor PRIVATE ceptor_cli)
set_target_properties(ceptor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ceptor_warnings(ceptor)
