if(N64ASSET_PROGRAMS)
    n64asset_tests(steps_tests n64asset_dep::libjpeg)
    add_dependencies(steps_tests n64asset build_jfif demo_project)

    add_test(NAME steps_tests_without_avx2 COMMAND steps_tests --gtest_brief=1 --gtest_filter=Grade.*)
    set_tests_properties(steps_tests_without_avx2 PROPERTIES ENVIRONMENT N64ASSET_NO_AVX2=1)
endif()
