ceptor_layer(support PUBLIC fmt::fmt Boost::headers PkgConfig::GMP nlohmann_json::nlohmann_json TBB::tbb
             PRIVATE PkgConfig::UTF8PROC ZLIB::ZLIB)
