ceptor_layer(report PUBLIC ceptor_engine)
