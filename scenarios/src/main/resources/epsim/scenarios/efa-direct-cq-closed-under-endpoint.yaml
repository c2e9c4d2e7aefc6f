# Close lets go of the endpoint's CQ first, and locks and drains it later. A thread that tries to
# close the CQ until it is no longer busy destroys the CQ's locks in between.
format: 1
title: A CQ is closed while the close of its last endpoint still uses it
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 200
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  closer:
    - close: ep
  owner:
    - close: {object: cq, retry: true}
expect:
  - kind: use-after-free
    stack: [efa_ep_close]
    unless-fixed: [direct-close-leaves-last, poll-list-counts-endpoints]
