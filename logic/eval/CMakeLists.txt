ceptor_layer(eval PUBLIC ceptor_theory ceptor_neural PRIVATE PkgConfig::UTF8PROC)
# As in logic/algebra.
target_compile_options(ceptor_eval PRIVATE -ffp-contract=off)
