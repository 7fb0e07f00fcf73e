n64asset_tests(n64rom_tests n64rom Threads::Threads)

add_test(NAME n64rom_tests_without_avx2 COMMAND n64rom_tests --gtest_brief=1 --gtest_filter=Compress.*)
set_tests_properties(n64rom_tests_without_avx2 PROPERTIES ENVIRONMENT N64ASSET_NO_AVX2=1)
