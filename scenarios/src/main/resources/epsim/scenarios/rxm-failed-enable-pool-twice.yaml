# From 1.18.0, if fi_enable has no memory for its third or fourth pool, it destroys the transmit pool and keeps the
# pointer. Close destroys that pool again.
format: 1
title: Closing after a failed enable destroys a pool twice
provider: rxm
status: confirmed
memory: asan
with-fixes: [srx-closed-once]
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
faults:
  - allocation-fails
expect:
  - kind: use-after-free
    stack: [ofi_bufpool_destroy, rxm_ep_txrx_res_close, rxm_ep_close]
    unless-fixed: pools-destroyed-once
