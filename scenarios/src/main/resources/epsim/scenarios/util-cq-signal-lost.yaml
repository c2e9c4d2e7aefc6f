# A blocking read looks at the CQ's wakeup flag, and then resets the wait object's signal before it sleeps. A
# fi_cq_signal between the two sets both, the reset swallows it, and the reader sleeps on. Seen on tcp 2.6.0.
format: 1
title: A signal that comes just before a blocking read sleeps is lost
provider: tcp
status: confirmed
seeds: 500
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  reader:
    - poll: {cq: cq, blocking: true}
  waker:
    - cq-signal: cq
expect:
  - kind: hang
    stack: [util_wait_fd_run, ofi_cq_sreadfrom]
    unless-fixed: wait-rechecks-wakeup
