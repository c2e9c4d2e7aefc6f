# A long message has its part of the buffer, and its sender dies before it has sent the rest.
format: 1
provider: efa
peers:
  remote:
    steps:
      - send: {to: ep, size: 256KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - multi-receive: {name: pool, endpoint: ep, size: 1MiB}
  - poll: cq
  - sleep: 1s                         # the request arrives
  - peer-dies: remote
  - poll: cq
  - cancel: {operation: pool, result: [ok, EAGAIN]}
