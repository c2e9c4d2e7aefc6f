setup:                        # the main thread
  - load-ucx
  - install-handler
  # - exhaust-memory
  # - crash
