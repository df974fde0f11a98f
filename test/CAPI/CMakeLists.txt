add_executable(pare-capi-test Inputs/api.c)
target_link_libraries(pare-capi-test PRIVATE PareCAPI)
