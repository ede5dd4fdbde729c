find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.5 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(ceptor_python NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(ceptor_python PRIVATE ceptor_cli)
target_compile_definitions(ceptor_python PRIVATE CEPTOR_VERSION="${PROJECT_VERSION}")
# No other module in the process may see, or replace, what is in ceptor's static libraries.
target_link_options(ceptor_python PRIVATE LINKER:--exclude-libs,ALL)
ceptor_warnings(ceptor_python)
set_target_properties(nanobind-static PROPERTIES CXX_STANDARD 20 EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

# With links to the sources beside the module, this build folder serves as a PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/ceptor)
set_target_properties(ceptor_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                                               INSTALL_RPATH_USE_LINK_PATH ON)
if(SKBUILD)
  install(TARGETS ceptor_python LIBRARY DESTINATION ceptor)
else()
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS ceptor/*.py)
  foreach(module ${modules})
    cmake_path(GET module FILENAME name)
    file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
