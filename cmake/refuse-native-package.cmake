message(FATAL_ERROR "This build uses instructions that other processors may lack, so it must not be packaged. "
                    "Run scripts/package, or configure with -DCEPTOR_NATIVE=OFF.")
