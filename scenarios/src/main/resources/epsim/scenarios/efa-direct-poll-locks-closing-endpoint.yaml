# Close destroys the endpoint's lock first, and its QP later. A thread that reads the CQ in
# between gets a completion of that QP, and takes the lock to give the request's id back.
format: 1
title: A read takes the lock of an endpoint that is closing
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 200
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [efa_wq_put_wrid_idx, fi_cq_read]
    unless-fixed: [direct-close-leaves-last, poll-list-counts-endpoints]
