ceptor_layer(algebra PUBLIC ceptor_support)
# No fused multiply-add, so that a degree has the same bits in every kernel and on every processor.
target_compile_options(ceptor_algebra PRIVATE -ffp-contract=off)
