ceptor_layer(neural PUBLIC ceptor_dataset ceptor_statistics ceptor_algebra Eigen3::Eigen)
include(${PROJECT_SOURCE_DIR}/cmake/wide_eigen.cmake)
