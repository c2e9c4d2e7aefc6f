# A counter has a twin in shm. If that cannot be opened, the counter is freed without being destructed.
format: 1
title: A counter that fails to open leaks, and keeps its domain busy
provider: efa
version: 2.6.0
seeds: 100
setup:
  - domain: {name: dom}
  - counter: {name: done, domain: dom}
faults:
  - allocation-fails
expect:
  - kind: leak
    stack: [efa_rdm_cntr_open]
    unless-fixed: 49e58b743
