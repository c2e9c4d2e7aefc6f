setup:                        # the main thread, before the others start
  - run-constructors
  - start-tracing

threads:
  worker:
    copies: 2                 # each copy has its own 'block' and 'plugin'
    steps:
      - malloc: block
      - dlopen: plugin
      - use-tls: plugin
      - dlclose: plugin
      - free: block
