ceptor_layer(owl PUBLIC ceptor_theory PRIVATE PkgConfig::RAPTOR PkgConfig::LIBXML2)
