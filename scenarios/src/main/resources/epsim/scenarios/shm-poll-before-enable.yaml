# Binding puts an endpoint on the CQ's list, but only enable gives it a region.
format: 1
title: Reading a CQ crashes while one of its endpoints is not yet enabled
provider: shm
version: 2.1.0
seeds: 5
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: late, domain: dom, cq: cq, enable: false}
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_ep_progress]
    unless-fixed: shm-progress-before-enable
