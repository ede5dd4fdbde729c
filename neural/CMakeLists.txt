ceptor_layer(neural PUBLIC ceptor_dataset Eigen3::Eigen)
