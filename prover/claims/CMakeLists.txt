ceptor_layer(claims PUBLIC ceptor_search)
