# A CQ leaves a counter's poll list only if its last endpoint is bound to that counter. Otherwise the counter goes on
# polling the CQ after it is closed.
format: 1
title: A counter polls a CQ that has been closed
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom}
  - endpoint: {name: counted, domain: dom, cq: cq, send-counter: done}
  - endpoint: {name: other, domain: dom, cq: cq}
  - close: counted
  - close: other
  - close: cq
  - poll: {counter: done}
expect:
  - kind: use-after-free
    stack: [efa_rdm_cntr_progress]
    unless-fixed: poll-list-counts-endpoints
