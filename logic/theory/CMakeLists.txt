ceptor_layer(theory PUBLIC ceptor_syntax)
