peers: [remote]               # other processes; each receives by itself

setup:                        # the main thread, before the others start
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}       # opens, binds and enables

threads:
  sender:
    copies: 2                 # an object that a thread names would be each copy's own
    steps:
      - send: {endpoint: ep, to: remote, size: 4KiB, count: 2, name: tx}
      - wait: {for: tx, poll: false}                # remove this to close with sends in flight
  poller:
    steps:
      - poll: {cq: cq, until: sender}

teardown:                     # the main thread, after the others have ended
  - close: ep
  - close: cq
  - close: dom

# Faults happen wherever the search likes, or not at all.
# faults:
#   - peer-dies: remote
#   - allocation-fails
