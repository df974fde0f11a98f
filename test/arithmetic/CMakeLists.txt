pare_tool(pare-compare-arithmetic CompareArithmetic.cpp LINK PareConstraintAnalysis)
target_include_directories(pare-compare-arithmetic-objects PRIVATE ${PROJECT_SOURCE_DIR}/lib)
