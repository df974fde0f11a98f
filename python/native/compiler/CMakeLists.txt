pare_python_module(_compiler
  Arguments.cpp
  Compilation.cpp
  Function.cpp
  Handles.cpp
  Module.cpp
  Parameter.cpp
  Results.cpp
  ../Reports.cpp
)
target_link_libraries(_compiler PRIVATE Python::NumPy)
