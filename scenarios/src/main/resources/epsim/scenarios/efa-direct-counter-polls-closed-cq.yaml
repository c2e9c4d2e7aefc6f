# A CQ leaves a counter's poll list only if the CQ's last endpoint to close is one of the
# counter's. Here it is another, so the counter goes on polling the CQ after that is closed.
format: 1
title: A counter polls a CQ that has been closed
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: counted, domain: dom, cq: cq, send-counter: sent}
  - endpoint: {name: other, domain: dom, cq: cq}
  - close: counted
  - close: other
  - close: cq
  - poll: {counter: sent}
expect:
  - kind: use-after-free
    stack: [efa_cntr_progress, fi_cntr_read]
    unless-fixed: poll-list-counts-endpoints
