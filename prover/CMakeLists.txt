foreach(part core exact solver checker rewriting search claims)
  add_subdirectory(${part})
endforeach()

# A fault in the search must not be able to hide in the check of its proofs.
include(${PROJECT_SOURCE_DIR}/cmake/boundaries.cmake)
ceptor_keep_apart(ceptor_checker ceptor_rewriting ceptor_search ceptor_claims)
ceptor_check_includes(ceptor_syntax ceptor_theory ceptor_owl ceptor_core ceptor_exact ceptor_solver ceptor_checker
                      ceptor_rewriting ceptor_search ceptor_claims)
