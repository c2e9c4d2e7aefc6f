setup:                        # the main thread
  - open-cq: txcq
  - open-cq: rxcq
  - open-endpoint: {name: ep, tx-cq: txcq, rx-cq: rxcq}
  - context-array: {name: contexts, slots: 10}
  - send-tagged: {endpoint: ep, contexts: contexts, count: 4}
  - wait-sends: {endpoint: ep, count: 4}

teardown:
  - free-resources
