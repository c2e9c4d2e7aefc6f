# A claimed message is on no queue of the receive context, so closing that does not discard it. Close then releases
# its op through the context, which is gone.
format: 1
title: An endpoint is closed with a message that was claimed and not taken
status: confirmed
provider: efa
version: latest
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, tag: 1}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat:
      times: 2
      steps:
        - poll: {cq: cq}
        - sleep: 1s
  - peek: {endpoint: ep, tag: 1, then: claim, name: found}
  - wait: found
  - close: ep
expect:
  - kind: null-dereference
    stack: [efa_rdm_rxe_release, efa_rdm_ep_destroy_buffer_pools]
    unless-fixed: claims-are-tracked
