# Since 4.0.5, Extrae's free begins with guards against recursion that are themselves thread-local. Under the ordering of
# extrae-free-tls-recursion, reading them enters the loader, which calls free: a cycle of four frames. This is read
# from the code, for glibc 2.31. No report of it is known, and later glibc releases guard against it.
format: 1
title: The guards in Extrae's free are thread-local too
provider: extrae
status: unconfirmed
seeds: 10
setup:
  - malloc: path
  - reopen-extrae
  - run-constructors
  - free: path
expect:
  - kind: stack-overflow
    stack: [__tls_get_addr, free, _dl_update_slotinfo, update_get_addr, __tls_get_addr]
    unless-fixed: initial-exec-guards
