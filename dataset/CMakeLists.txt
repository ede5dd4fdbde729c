ceptor_layer(dataset PUBLIC ceptor_support PRIVATE Eigen3::Eigen ceptor::libcsv PkgConfig::SNDFILE)

find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
target_include_directories(ceptor_dataset SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})

target_link_libraries(ceptor_dataset PRIVATE PkgConfig::SOUND_STREAMS)
