foreach(part core exact solver checker rewriting search claims)
  add_subdirectory(${part})
endforeach()

# A fault in the search must not be able to hide in the check of its proofs.
ceptor_keep_apart(ceptor_checker ceptor_rewriting ceptor_search ceptor_claims)
