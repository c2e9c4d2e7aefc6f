# A segmented message ends at the first segment that does not fit its receive. From 2.0.0, if the message came before
# the receive, rxm goes on through its other segments, and ends it again for each. If the receive came first, the other
# segments are taken for a new message. Upstream's fix stops at the end, and gives the other segments to no receive.
format: 1
title: A receive that is too short for a segmented message ends twice
provider: rxm
version: 2.6.0
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, size: 32KiB, tag: 1}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: short, endpoint: ep, tag: 2}
  - wait: short
  - receive: {endpoint: ep, size: 1KiB, tag: 1}
expect:
  - kind: double-free
    stack: [rxm_process_seg_data, rxm_handle_unexp_sar]
    unless-fixed: rxm-close-drains-segments
