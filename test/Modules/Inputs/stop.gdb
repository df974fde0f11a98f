# The C library's debug information would take most of a test's time.
set debug-file-directory
set debuginfod enabled off
set startup-with-shell off
set breakpoint pending on

# Runs with these arguments to a failed check, and shows the frame that has it.
define fail
  tbreak pare_fail_check
  if $argc == 0
    run
  else
    echo case $arg0\n
    run $arg0
  end
  up
  backtrace
end
