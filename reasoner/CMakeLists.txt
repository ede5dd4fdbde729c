ceptor_layer(reasoner PUBLIC ceptor_claims ceptor_owl PRIVATE PkgConfig::Z3)
