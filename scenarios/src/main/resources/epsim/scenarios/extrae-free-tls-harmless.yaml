# The orderings that do not start the cycle of extrae-free-tls-recursion, on the same release: another library is opened
# from an early constructor, Extrae is reopened after its constructors, and two threads open, use and close libraries.
# Only a new generation for Extrae's own slot makes the loader call free from under Extrae's.
format: 1
title: Loading other libraries does not make Extrae's free recurse
provider: extrae
version: 4.0.0
seeds: 200
setup:
  - maybe:
      - dlopen: early
      - use-tls: early
  - run-constructors
  - maybe: [reopen-extrae]
  - maybe: [start-tracing]
  - maybe:
      - dlopen: late
      - use-tls: late
      - dlclose: late
  - malloc: path
  - free: path
threads:
  worker:
    copies: 2
    steps:
      - repeat:
          times: 2
          steps:
            - malloc: task
            - dlopen: plugin
            - use-tls: plugin
            - dlclose: plugin
            - free: task
