# rxm_ep_close closes the endpoint's tcp EQ and CQ first, and leaves the application's CQ last. A thread that reads
# that CQ in between drives an endpoint whose queues are freed or NULL. Seen on 1.17.0 and 2.6.0.
format: 1
title: A CQ reader drives an endpoint that another thread has half closed
provider: rxm
status: confirmed
seeds: 300
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - maybe:
      - send: {endpoint: ep, to: remote}   # with a connection, the reader also walks the freed EQ
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq, until: closer}
expect:
  - kind: null-dereference
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
  - kind: use-after-free
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
  - kind: segfault
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
