# Enable ignores whether the tables of its work queues could be allocated. If the second table of
# a queue is missing, the first has been freed and is freed again by close.
format: 1
title: An endpoint is enabled although a table of its work queue could not be allocated
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
faults:
  - allocation-fails
expect:
  - kind: double-free
    stack: [efa_data_path_direct_wq_finalize, efa_ep_close]
    unless-fixed: work-queue-failure-checked
