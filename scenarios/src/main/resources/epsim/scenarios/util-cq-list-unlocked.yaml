# Under FI_THREAD_DOMAIN and FI_THREAD_COMPLETION a CQ read takes the lock on the list of endpoints through a function
# that does nothing. Closing an endpoint is a control call, which another thread may make at every threading level,
# and it frees what the reader walks. The commit that ended this only meant to turn the spinlock into a mutex.
format: 1
title: A CQ reader walks the list of endpoints without its lock while another thread closes one
provider: tcp
version: 1.14.1
memory: asan
seeds: 200
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: survivor, domain: dom, cq: cq, type: msg}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
threads:
  closer:
    - close: ep
  poller:
    - poll: cq
expect:
  - kind: use-after-free
    stack: [tcpx_cq_progress]
    unless-fixed: util-cq-list-unlocked
