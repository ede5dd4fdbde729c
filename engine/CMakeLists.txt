ceptor_layer(engine PUBLIC ceptor_model ceptor_reasoner)
