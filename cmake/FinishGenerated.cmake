# Turns TableGen's FILE.raw into FILE, with Pare's class for pass statistics
# (Support/Statistic.h says why). An unchanged FILE keeps its time stamp.
file(READ ${FILE}.raw text)
string(REPLACE "::mlir::Pass::Statistic" "::mlir::pare::Statistic"
  text "${text}")
file(WRITE ${FILE}.raw "${text}")
execute_process(
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${FILE}.raw ${FILE}
  COMMAND_ERROR_IS_FATAL ANY)
