ceptor_layer(core PUBLIC ceptor_theory)
