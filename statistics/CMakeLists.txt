ceptor_layer(statistics PUBLIC ceptor_support Eigen3::Eigen)
# GCC 12 raises this falsely where Eigen resizes a vector, without AVX.
target_compile_options(ceptor_statistics PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-use-after-free>)
