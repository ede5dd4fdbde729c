ceptor_layer(exact PUBLIC ceptor_core)
