# Two sends have a packet refused and queued, and another packet of the long one fails. The close of a third endpoint
# handles all that without posting anything again.
format: 1
provider: efa
peers:
  other: {steps: []}
  remote:
    steps:
      - wait: streaming
      - peer-dies: remote
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: long, domain: dom, cq: cq}
  - endpoint: {name: short, domain: dom, cq: cq}
  - endpoint: {name: third, domain: dom, cq: cq}
threads:
  owner:
    - send: {endpoint: long, to: remote, size: 192KiB}
    - poll: {cq: cq}
    - sleep: 1s                       # the peer's CTS arrives
    - receiver-not-ready
    - receiver-not-ready
    - poll: {cq: cq}                  # the data goes out
    - send: {endpoint: short, to: other}
    - signal: streaming
    - sleep: 1s
    - close: third
    - close: short
    - close: long
