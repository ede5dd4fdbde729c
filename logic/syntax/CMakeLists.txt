ceptor_layer(syntax PUBLIC ceptor_support ceptor_algebra)
