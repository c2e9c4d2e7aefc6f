# A message of 1 MiB or more is fetched by RDMA, which fails if the receive is shorter. The request is then released
# by the function that failed and by its caller.
format: 1
title: A long-read message meets a receive that is too short
provider: efa
version: 2.4.0
seeds: 10
settings: {rdma: true}
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep, size: 1MiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - sleep: 1s                         # and the peer has ours
  - signal: ready
  - receive: {endpoint: ep, size: 64KiB, name: short}
  - wait: {for: short, result: ETRUNC}
expect:
  - kind: double-free
    stack: [efa_rdm_pke_release_rx, efa_rdm_pke_proc_msgrtm]
    unless-fixed: 2b1350b47
