# Close releases the receives that are under way and then drops srx_lock, while the QP still
# receives. A thread that reads the CQ meanwhile gets the last data of one, completes the released
# op and releases it again. Before 2.5.0 close first waits for its own packets and
# discards what it reads meanwhile, so their completions must have been read by then.
format: 1
title: Data arrives for a receive that close has released
status: confirmed
provider: efa
version: latest
seeds: 1000
settings:
  window: 4
peers:
  remote:
    steps:
      - send: {to: ep, size: 320KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, size: 320KiB}
  - poll: {cq: cq}
threads:
  closer:
    - sleep: 1s                       # the request arrives
    - poll: {cq: cq}
    - sleep: 1s                       # the CTS completes, and packets fill the four buffers
    - poll: {cq: cq}
    - sleep: 1s                       # the last data arrives
    - signal: closing
    - close: ep
  poller:
    - wait: closing
    - poll: {cq: cq}
expect:
  - kind: double-free
    stack: [efa_rdm_rxe_release, efa_rdm_pke_handle_ctsdata_recv, fi_cq_read]
    unless-fixed: close-keeps-srx-lock
