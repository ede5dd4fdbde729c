ceptor_layer(prover PUBLIC ceptor_theory PRIVATE PkgConfig::Z3)
