ceptor_layer(dataset PUBLIC ceptor_support PRIVATE Eigen3::Eigen ceptor::libcsv PkgConfig::SNDFILE)
