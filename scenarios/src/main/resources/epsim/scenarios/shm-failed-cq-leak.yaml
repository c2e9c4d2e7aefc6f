# smr_cq_open returns the error of ofi_cq_init without freeing its own struct.
format: 1
title: A CQ open that runs out of memory loses the CQ
provider: shm
status: confirmed
seeds: 60
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
faults:
  - allocation-fails
expect:
  - kind: leak
    stack: [smr_cq_open]
    unless-fixed: shm-failed-cq-freed
