set(sanitize 0)
if(PARE_SANITIZE)
  set(sanitize 1)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Docs/lit.site.cfg.py.in Docs/lit.site.cfg.py @ONLY)

add_subdirectory(emulator)
add_subdirectory(planter)
