pare_python_module(_ir
  Attributes.cpp Blocks.cpp Creation.cpp Handles.cpp Module.cpp Operations.cpp
  Passes.cpp Printing.cpp Trees.cpp Types.cpp Verification.cpp ../Reports.cpp)
