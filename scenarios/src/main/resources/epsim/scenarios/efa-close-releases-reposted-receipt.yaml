# Close waits for the receipt of a delivery-complete message, and posts it again if the peer was not ready. It then
# falls through to the next case, and releases the op too. A second refusal queues the released op, and releases it
# again.
format: 1
title: Close releases an op whose receipt it has posted again
provider: efa
version: 2.3.0
seeds: 500
peers:
  remote:
    steps:
      - send: {to: ep, delivery-complete: true}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, name: message}
  - wait: message
  - close: ep
faults:
  - receiver-not-ready: 2
expect:
  - kind: double-free
    stack: [efa_rdm_rxe_release, progress_queues_closing_ep]
    unless-fixed: b4309948d
