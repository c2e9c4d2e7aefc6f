# Close wakes the endpoint's progress thread with an FI_NOTIFY event and joins it. tcp's fi_trywait first finds the EQ
# empty, and then resets its signal without the lock. If the event comes in between, the thread sleeps on and close never
# returns.
format: 1
title: fi_trywait resets the signal that should stop the progress thread
provider: rxm
status: confirmed
memory: asan
seeds: 300
setup:
  - domain: {name: dom, progress: auto}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
expect:
  - kind: hang
    stack: [rxm_cm_data_progress]
    unless-fixed: trywait-resets-first
