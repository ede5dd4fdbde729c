#include "cli/program.hpp"

int main(int argc, char** argv) { return ceptor::cli::run(argc, argv); }
