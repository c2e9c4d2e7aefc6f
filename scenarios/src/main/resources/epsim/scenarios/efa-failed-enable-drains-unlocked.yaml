# An enable that fails destroys its QP and drains the CQ, which handles the completions of the CQ's other endpoints.
# Close does that under srx_lock, but enable does not. A thread that sends meanwhile works on the same lists and pools.
format: 1
title: An enable fails while another thread sends on the same CQ
status: confirmed
provider: efa
version: latest
seeds: 4000
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: idle, domain: dom, cq: cq}   # it has QP 0, whose slot a failed enable clears before d8a00c8c1
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: failed, domain: dom, cq: cq, enable: false}
  - send: {endpoint: ep, to: remote, count: 8}
  - sleep: 1s                         # the sends' completions arrive, and stay in the CQ
threads:
  opener:
    - qp-start-fails
    - enable: {endpoint: failed, result: EINVAL}
  sender:
    - send: {name: more, endpoint: ep, to: remote, count: 8}
    - wait: more
expect:
  - kind: spin
    stack: [efa_rdm_peer_destruct, efa_rdm_ep_close]
    unless-fixed: failed-enable-locks-drain
