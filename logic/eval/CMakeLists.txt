ceptor_layer(eval PUBLIC ceptor_theory ceptor_neural)
