# Enabling an endpoint with a counter changes which function reads its CQ, while another thread reads that CQ.
format: 1
title: A CQ is read while an endpoint with a counter is enabled on it
provider: efa-direct
seeds: 50
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: first, domain: dom, cq: cq, send-counter: sent}
threads:
  opener:
    - endpoint: {name: second, domain: dom, cq: cq, send-counter: sent}
  poller:
    - poll: {cq: cq}
expect:
  - kind: data-race
    unless-fixed: direct-reads-locked
