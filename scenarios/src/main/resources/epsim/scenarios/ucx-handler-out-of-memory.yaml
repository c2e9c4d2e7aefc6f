# UCX #8716. A server crashes when memory is short, and its own handler passes the signal on to UCX's. That maps an
# object for the backtrace, ignores the failure, and reads through NULL: a second SIGSEGV, which hides the first.
# With the fix the process still dies, but of its own fault.
format: 1
title: UCX's error handler crashes when mmap fails
provider: ucs
version: 1.13.1
seeds: 500
settings:
  handle-errors: bt
setup:
  - load-ucx
  - install-handler
  - maybe: [exhaust-memory]
  - crash
faults:
  - mmap-fails: 2
expect:
  - kind: null-dereference
    stack:
      - ucs_debug_backtrace_next
      - ucs_debug_print_backtrace
      - ucs_handle_error
      - ucs_debug_handle_error_signal
      - ucs_error_signal_handler
      - <signal handler called>
      - palloc_defer_free_create
    unless-fixed: 471938f072
  - exit: killed by SIGSEGV after the application's own first fault
