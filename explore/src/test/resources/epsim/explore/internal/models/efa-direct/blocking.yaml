format: 1
provider: efa-direct
peers:
  remote:
    steps:
      - send: {to: ep, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, size: 8, inject: true}
  - receive: {endpoint: ep, count: 2, name: incoming}
  - poll: {cq: cq, blocking: true, until: incoming}
  - poll: {cq: cq, blocking: true, timeout: 1ms}
threads:
  sleeper:
    - poll: {cq: cq, blocking: true}
  waker:
    - cq-signal: cq
