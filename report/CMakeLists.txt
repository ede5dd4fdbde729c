ceptor_layer(report PRIVATE ceptor_dataset ceptor_syntax)
# Reports take no time to speak of, and JSON compiles slowly with more optimisation.
target_compile_options(ceptor_report PRIVATE $<$<CONFIG:Release>:-O1>)
