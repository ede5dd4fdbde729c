ceptor_layer(algebra PUBLIC ceptor_options)
