# Each thread has a CQ of its own, as FI_THREAD_COMPLETION asks, but reading either walks the domain's lists.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom, threading: completion}
threads:
  sender:
    copies: 2
    steps:
      - cq: {name: cq, domain: dom}
      - endpoint: {name: ep, domain: dom, cq: cq}
      - send: {name: long, endpoint: ep, to: remote, size: 192KiB}
      - wait: long
