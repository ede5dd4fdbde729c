ceptor_layer(reasoner PUBLIC ceptor_claims ceptor_owl PRIVATE ceptor_dataset PkgConfig::Z3)
