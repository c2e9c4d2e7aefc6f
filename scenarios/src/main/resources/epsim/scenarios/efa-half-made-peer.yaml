# Open makes reorder buffers for 16 peers. If there is no memory for the 17th, its peer is used although its lists
# were never made. With the fix, the packet is dropped.
format: 1
title: The 17th peer of an endpoint finds no memory for its reorder buffer
provider: efa
version: 2.4.0
seeds: 10
peers:
  p1: {steps: []}
  p2: {steps: []}
  p3: {steps: []}
  p4: {steps: []}
  p5: {steps: []}
  p6: {steps: []}
  p7: {steps: []}
  p8: {steps: []}
  p9: {steps: []}
  p10: {steps: []}
  p11: {steps: []}
  p12: {steps: []}
  p13: {steps: []}
  p14: {steps: []}
  p15: {steps: []}
  p16: {steps: []}
  late:
    steps:
      - wait: ready
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: p1}
  - send: {endpoint: ep, to: p2}
  - send: {endpoint: ep, to: p3}
  - send: {endpoint: ep, to: p4}
  - send: {endpoint: ep, to: p5}
  - send: {endpoint: ep, to: p6}
  - send: {endpoint: ep, to: p7}
  - send: {endpoint: ep, to: p8}
  - send: {endpoint: ep, to: p9}
  - send: {endpoint: ep, to: p10}
  - send: {endpoint: ep, to: p11}
  - send: {endpoint: ep, to: p12}
  - send: {endpoint: ep, to: p13}
  - send: {endpoint: ep, to: p14}
  - send: {endpoint: ep, to: p15}
  - send: {endpoint: ep, to: p16}
  - insert-address: {av: ep, peer: late}
  - poll: {cq: cq, until: ep}
  - signal: ready
  - sleep: 1s
  - allocation-fails
  - repeat:
      times: 6                        # the other peers' handshakes may come first
      steps:
        - poll: {cq: cq}
        - sleep: 1s
expect:
  - kind: null-dereference
    stack: [efa_rdm_ep_post_handshake_or_queue]
    unless-fixed: efc7c396a
