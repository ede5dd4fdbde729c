ceptor_layer(reasoner PUBLIC ceptor_prover ceptor_owl PRIVATE PkgConfig::Z3)
