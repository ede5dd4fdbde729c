ceptor_layer(solver PUBLIC ceptor_exact PRIVATE PkgConfig::Z3)
