ceptor_layer(statistics PUBLIC ceptor_support Eigen3::Eigen)
