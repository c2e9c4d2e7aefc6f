# Two peers want a handshake and the send queue holds one, so the other is still queued when the endpoint closes.
format: 1
provider: efa
settings: {transmit-queue: 1}
peers:
  remote:
    steps:
      - send: {to: ep}
  second:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - poll: {cq: cq}
threads:
  owner:
    - sleep: 1s
    - poll: {cq: cq}
    - close: ep
    - poll: {cq: cq}
