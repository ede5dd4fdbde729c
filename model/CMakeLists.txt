ceptor_layer(model PUBLIC ceptor_eval)
