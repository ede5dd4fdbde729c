ceptor_layer(checker PUBLIC ceptor_solver)
