# tcp offers FI_RMA_EVENT. But it marks a peer's write without remote CQ data as internal, to keep it out of the CQ,
# and internal entries are not counted either. A peer's read is never counted.
format: 1
title: A peer's plain write does not reach the counter of remote writes
provider: tcp
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - write: {to: ep, region: window}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: written, domain: dom}
  - buffer: {name: memory, size: 64}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, target-counter: written}
  - counter-wait: {counter: written, value: 1}
expect:
  - kind: hang
    unless-fixed: count-silent-transfers
