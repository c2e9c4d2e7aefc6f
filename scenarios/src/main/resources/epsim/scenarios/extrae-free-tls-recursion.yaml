# Extrae #66. The OmpSs-2 runtime reopens the preloaded Extrae before Extrae's constructors have run, so the loader gives
# its thread-local storage a new generation. Extrae's next free reads a thread-local variable; the loader brings the
# thread up to date, and calls free before it has recorded that. The trigger is inferred: the report shows only the cycle.
format: 1
title: Extrae's free re-enters itself through thread-local storage
provider: extrae
version: 4.0.0
seeds: 50
settings:
  stack-size: 8KiB
setup:
  - malloc: path
  - dlopen: nanos6
  # The order of the constructors decides.
  - one-of:
      - [reopen-extrae, run-constructors]
      - [run-constructors, reopen-extrae]
  - free: path
  - start-tracing
  - malloc: task
  - use-tls: nanos6
  - free: task
expect:
  - kind: stack-overflow
    stack: [__tls_get_addr, xtr_mem_tracked_allocs_remove, free, _dl_update_slotinfo, update_get_addr, __tls_get_addr]
    unless-fixed: 23c79764
