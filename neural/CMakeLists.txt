ceptor_layer(neural PUBLIC ceptor_dataset ceptor_statistics ceptor_algebra Eigen3::Eigen)
