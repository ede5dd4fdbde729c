ceptor_layer(engine PUBLIC ceptor_model ceptor_reasoner)
target_compile_definitions(ceptor_engine PRIVATE CEPTOR_VERSION="${PROJECT_VERSION}")
