# When enable fails late, rxm_ep_txrx_res_close frees the shared receive context and keeps the pointer. Closing the
# endpoint calls it again. The context came with 2.0.0; the queues before it were set to NULL. Seen on 2.6.0.
format: 1
title: Closing an endpoint whose enable failed frees its receive context twice
provider: rxm
status: confirmed
memory: asan
seeds: 100
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
faults:
  - listen-fails
expect:
  - kind: use-after-free
    stack: [rxm_ep_txrx_res_close, rxm_ep_close]
    unless-fixed: srx-closed-once
