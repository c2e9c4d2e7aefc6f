peers: [remote]               # other processes; each receives by itself

setup:                        # the main thread, before the others start
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}

threads:
  sender:
    copies: 2                 # each copy has its own 'ep'
    steps:
      - endpoint: {name: ep, domain: dom, cq: cq}       # opens, binds and enables
      - send: {endpoint: ep, to: remote, size: 4KiB, count: 2}
      - wait: ep              # remove this to close with sends in flight
      - close: ep

teardown:                     # the main thread, after the others have ended
  - close: cq
  - close: dom

# Faults happen wherever the search likes, or not at all.
# faults:
#   - peer-dies: remote
#   - allocation-fails
