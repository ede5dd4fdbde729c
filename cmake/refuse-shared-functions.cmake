# The linker keeps one copy of each inline function. If it kept one with wide instructions, older processors would
# crash, so every such function of OBJECT must have NAME in its own.
execute_process(COMMAND ${NM} --defined-only ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " W [^\n]+" shared "${symbols}")
list(FILTER shared EXCLUDE REGEX "${NAME}|__clang_call_terminate")
if(shared)
  message(FATAL_ERROR "${OBJECT} would share these functions with portable code: ${shared}")
endif()
